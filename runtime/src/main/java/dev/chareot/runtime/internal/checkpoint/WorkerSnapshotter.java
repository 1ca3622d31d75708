package dev.chareot.runtime.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.storage.ShardSection;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.AsyncQuery;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Pauses one worker's chares, and streams its shard of a checkpoint. A section that goes to another
 * JVM is acknowledged before the next is made, so the heap never holds more than a few.
 */
public final class WorkerSnapshotter {
  private final Sender sender;
  private final Roster roster;
  private final ShardStore store;
  private final PausableChares chares;
  private final Supplier<ShardWriter> writers;
  private @Nullable Saving saving;

  /** The chares of a worker. */
  public interface PausableChares {
    /** Holds the chares' work back, and runs their {@code beforeMove()}. It may fail the run. */
    void pause();

    /** The items of the worker's shard. It may throw an {@link AbortException}. */
    Iterator<Object> items();

    void runAfterMove();

    void resume();
  }

  /**
   * One worker's answer to {@link Save}.
   *
   * @param failure why the worker's state could not be saved, or null if it was
   */
  record Outcome(List<ShardSection> sections, @Nullable String failure) {}

  private static final class Saving {
    final Save order;
    final ShardWriter shard;
    final Consumer<Outcome> reply;
    final List<ShardSection> sections = new ArrayList<>();
    long bytes;
    int unacknowledged;
    @Nullable String failure;

    Saving(Save order, ShardWriter shard, Consumer<Outcome> reply) {
      this.order = order;
      this.shard = shard;
      this.reply = reply;
    }
  }

  private interface Message extends Envelope<WorkerSnapshotter> {
    @Override
    default Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }
  }

  private interface Request<T> extends AsyncQuery<WorkerSnapshotter, T> {
    @Override
    default Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }
  }

  record FindVolume() implements Request<Integer> {
    @Override
    public void askAt(WorkerSnapshotter worker, Consumer<Integer> reply) {
      reply.accept(worker.isFirstInJvm() ? worker.store.volume() : ShardStore.NO_VOLUME);
    }
  }

  /**
   * Has a worker write its shard. It stays paused until {@link Resume}, whatever the outcome.
   *
   * @param holders the workers that store it, of which this one may be one
   */
  record Save(long id, int[] holders) implements Request<Outcome> {
    @Override
    public void askAt(WorkerSnapshotter worker, Consumer<Outcome> reply) {
      worker.chares.pause();
      worker.saving = new Saving(this, worker.writers.get(), reply);
      worker.writeOn();
    }
  }

  private record Copy(long id, int shard, byte[] section) implements Message {
    @Override
    public void openAt(WorkerSnapshotter buddy) {
      buddy.sender.sendAtOnce(shard, new Stored(buddy.append(id, shard, section)));
    }
  }

  private record Stored(@Nullable String failure) implements Message {
    @Override
    public void openAt(WorkerSnapshotter worker) {
      Saving current = requireNonNull(worker.saving);
      current.failure = failure == null ? current.failure : failure;
      current.unacknowledged--;
      worker.writeOn();
    }
  }

  /**
   * Runs {@code afterMove()} on the chares of a paused worker. The root waits for the answers,
   * since its next query could otherwise overtake this one and find a chare without its transient
   * state.
   */
  record RunAfterMove() implements Request<Boolean> {
    @Override
    public void askAt(WorkerSnapshotter worker, Consumer<Boolean> reply) {
      worker.chares.runAfterMove();
      reply.accept(true);
    }
  }

  record Resume() implements Message {
    @Override
    public void openAt(WorkerSnapshotter worker) {
      worker.chares.resume();
    }
  }

  public WorkerSnapshotter(
      Sender sender,
      Roster roster,
      ShardStore store,
      PausableChares chares,
      Supplier<PortableCodec> codecs) {
    this.sender = sender;
    this.roster = roster;
    this.store = store;
    this.chares = chares;
    this.writers = () -> new ShardWriter(codecs.get(), chares::items);
  }

  private boolean isFirstInJvm() {
    return roster.isFirstInJvm(sender.self());
  }

  List<StoreStep.Failure> take(StoreStep step) {
    int jvm = roster.jvmOf(sender.self());
    try {
      if (isFirstInJvm()) {
        step.takeAt(store, jvm);
      }
      return List.of();
    } catch (IOException failed) {
      return List.of(new StoreStep.Failure(jvm, String.valueOf(failed.getMessage())));
    }
  }

  private void writeOn() {
    Saving current = requireNonNull(saving);
    while (current.unacknowledged == 0) {
      byte[] section = nextSection(current);
      if (section == null) {
        saving = null;
        current.reply.accept(new Outcome(current.sections, current.failure));
        return;
      }
      current.sections.add(ShardSection.of(sender.self(), current.bytes, section));
      current.bytes += section.length;
      for (int holder : current.order.holders()) {
        if (holder == sender.self()) {
          current.failure = append(current.order.id(), holder, section);
        } else {
          current.unacknowledged++;
          sender.sendAtOnce(holder, new Copy(current.order.id(), sender.self(), section));
        }
      }
    }
  }

  private static byte @Nullable [] nextSection(Saving current) {
    try {
      return current.failure == null ? current.shard.nextSection() : null;
    } catch (AbortException unsavable) {
      current.failure = String.valueOf(unsavable.getMessage());
      return null;
    }
  }

  /** Returns null, or why the section could not be stored. */
  private @Nullable String append(long id, int shard, byte[] section) {
    try {
      store.append(id, shard, section);
      return null;
    } catch (IOException failed) {
      return CheckpointWriter.unwritable(failed.getMessage());
    }
  }
}
