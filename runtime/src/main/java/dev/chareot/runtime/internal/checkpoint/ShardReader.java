package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.SavedRunSize;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.storage.Checkpoint;
import dev.chareot.runtime.internal.storage.SectionCopy;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.AsyncQuery;
import dev.chareot.runtime.internal.transport.AsyncStep;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one worker's sections of a checkpoint, one at a time, and has their items distributed. */
public final class ShardReader {
  private final ShardStore store;
  private final Supplier<PortableCodec> codecs;
  private final Distributor distributor;

  /** Sends items to the workers that need them. */
  public interface Distributor {
    /** Returns an item as it is to be sent, given the processors of the run that saved it. */
    Object place(Object item, int savedProcessors);

    /** The items end with a null. */
    void distribute(Supplier<@Nullable Object> items, Runnable done);
  }

  /** The answer lists why the sections do not fit the program, if they do not. */
  private record Read(List<SectionCopy> sections, int savedProcessors)
      implements AsyncQuery<ShardReader, List<String>> {
    @Override
    public Class<ShardReader> protocol() {
      return ShardReader.class;
    }

    @Override
    public void askAt(ShardReader reader, Consumer<List<String>> reply) {
      Items items = reader.new Items(this);
      reader.distributor.distribute(items, () -> reply.accept(items.faults));
    }
  }

  private final class Items implements Supplier<@Nullable Object> {
    private final PortableCodec codec = codecs.get();
    private final Iterator<SectionCopy> unread;
    private final Queue<Object> ready = new ArrayDeque<>();
    private final List<String> faults = new ArrayList<>();
    private int savedProcessors;

    Items(Read order) {
      this.unread = order.sections().iterator();
      this.savedProcessors = order.savedProcessors();
    }

    @Override
    public @Nullable Object get() {
      while (ready.isEmpty() && unread.hasNext() && faults.isEmpty()) {
        try {
          ready.addAll(Checkpoint.itemsOf(store.read(unread.next()), codec));
        } catch (AbortException unreadable) {
          faults.add(String.valueOf(unreadable.getMessage()));
        }
      }
      Object item = ready.poll();
      if (item instanceof SavedRunSize size) {
        savedProcessors = size.processors();
      }
      return item == null ? null : distributor.place(item, savedProcessors);
    }
  }

  public ShardReader(ShardStore store, Supplier<PortableCodec> codecs, Distributor distributor) {
    this.store = store;
    this.codecs = codecs;
    this.distributor = distributor;
  }

  /**
   * Returns the root's step that has every worker read its sections.
   *
   * @param refuse ends the run, if the checkpoint does not fit the program
   */
  public static AsyncStep readAll(
      Tree tree, Checkpoint checkpoint, Consumer<BadInputException> refuse) {
    return done ->
        tree.<List<String>>scatterGather(
            worker -> new Read(checkpoint.readings().get(worker), checkpoint.label().processors()),
            faults ->
                faults.stream()
                    .flatMap(List::stream)
                    .findFirst()
                    .map(checkpoint::refusal)
                    .ifPresentOrElse(refuse, done));
  }
}
