package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.scheduling.ChareExecutor;
import dev.chareot.runtime.internal.scheduling.LifecycleHook;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Residents;
import dev.chareot.runtime.internal.scheduling.Scheduler;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.storage.ShardAppender;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pauses one worker's chares, and writes its shard of a checkpoint. */
public final class WorkerSnapshotter {
  /**
   * A shard is written and read in sections of about this size. The items of one share its table of
   * classes.
   */
  private static final int SECTION_BYTES = 1 << 20;

  private final Scheduler scheduler;
  private final Residents residents;
  private final ChareExecutor executor;
  private final Supplier<PortableCodec> codecs;
  private final Supplier<List<Snapshottable>> protocols;
  private final Runnable beforeSaving;

  /**
   * One worker's answer to {@link Save} or {@link SaveInto}.
   *
   * @param sections the sections that the root is to store for the worker
   * @param failure why the worker's state could not be saved, or null if it was
   */
  record Outcome(List<byte[]> sections, @Nullable String failure) {}

  /** Has a worker write its shard into a store. This never leaves the root's JVM. */
  record SaveInto(ShardAppender store, int shard) implements Query<WorkerSnapshotter, Outcome> {
    @Override
    public Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }

    @Override
    public Outcome answerAt(WorkerSnapshotter worker) {
      return new Outcome(List.of(), worker.save(section -> store.append(shard, section)));
    }
  }

  /** Has a worker of another JVM send its shard to the root. */
  record Save() implements Query<WorkerSnapshotter, Outcome> {
    @Override
    public Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }

    @Override
    public Outcome answerAt(WorkerSnapshotter worker) {
      List<byte[]> sections = new ArrayList<>();
      String failure = worker.save(sections::add);
      return new Outcome(failure == null ? sections : List.of(), failure);
    }
  }

  /** Pauses a worker, so that it runs no restored chare before every worker has its own. */
  record Pause() implements Query<WorkerSnapshotter, Boolean> {
    @Override
    public Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }

    @Override
    public Boolean answerAt(WorkerSnapshotter worker) {
      worker.scheduler.pause(true);
      return true;
    }
  }

  /**
   * Runs {@code afterMove()} on the chares of a paused worker. The root waits for the answers,
   * since its next query could otherwise overtake this one and find a chare without its transient
   * state.
   */
  record RunAfterMove() implements Query<WorkerSnapshotter, Boolean> {
    @Override
    public Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }

    @Override
    public Boolean answerAt(WorkerSnapshotter worker) {
      worker.callOnAll(LifecycleHook.AFTER_MOVE);
      return true;
    }
  }

  /** Ends the pause of a worker whose chares have been saved or restored. */
  record Resume() implements Envelope<WorkerSnapshotter> {
    @Override
    public Class<WorkerSnapshotter> protocol() {
      return WorkerSnapshotter.class;
    }

    @Override
    public void openAt(WorkerSnapshotter worker) {
      worker.scheduler.pause(false);
    }
  }

  private interface SectionSink {
    void accept(byte[] section) throws IOException;
  }

  /** Serializes items as they come, and passes each full section on. */
  private static final class ShardWriter implements Consumer<Object> {
    private final PortableCodec codec;
    private final SectionSink sink;
    private boolean inSection;

    ShardWriter(PortableCodec codec, SectionSink sink) {
      this.codec = codec;
      this.sink = sink;
    }

    @Override
    public void accept(Object item) {
      if (!inSection) {
        codec.begin(0);
        inSection = true;
      }
      if (codec.append(item) >= SECTION_BYTES) {
        endSection();
      }
    }

    void endSection() {
      if (inSection) {
        inSection = false;
        try {
          sink.accept(codec.finish());
        } catch (IOException failed) {
          throw new AbortException(CheckpointParticipant.unwritable(failed));
        }
      }
    }
  }

  /**
   * Creates the snapshotter of one worker.
   *
   * @param beforeSaving may fail the run, if the worker's state is not fit to restart from
   */
  public WorkerSnapshotter(
      Scheduler scheduler,
      Residents residents,
      ChareExecutor executor,
      Supplier<PortableCodec> codecs,
      Supplier<List<Snapshottable>> protocols,
      Runnable beforeSaving) {
    this.scheduler = scheduler;
    this.residents = residents;
    this.executor = executor;
    this.codecs = codecs;
    this.protocols = protocols;
    this.beforeSaving = beforeSaving;
  }

  /**
   * Writes the shard, and returns null or the reason why it could not. Either way the worker stays
   * paused until {@link Resume}.
   */
  private @Nullable String save(SectionSink sink) {
    scheduler.pause(true);
    beforeSaving.run();
    callOnAll(LifecycleHook.BEFORE_MOVE);
    try {
      ShardWriter shard = new ShardWriter(codecs.get(), sink);
      protocols.get().forEach(protocol -> protocol.save(shard));
      shard.endSection();
      return null;
    } catch (AbortException failed) {
      return failed.getMessage();
    }
  }

  private void callOnAll(LifecycleHook hook) {
    List<Resident> chares = new ArrayList<>();
    residents.forEachResident(chares::add);
    chares.forEach(chare -> executor.callWhileMoving(chare, hook));
  }
}
