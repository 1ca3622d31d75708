package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.storage.CheckpointManifest;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A step of a checkpoint that each JVM's store takes, on that JVM's first worker. The answer lists
 * what went wrong, for a few JVMs at most.
 */
sealed interface StoreStep extends CombiningQuery<WorkerSnapshotter, List<StoreStep.Failure>> {
  int MOST_FAILURES = 4;

  record Failure(int jvm, String cause) {}

  void takeAt(ShardStore store, int jvm) throws IOException;

  @Override
  default Class<WorkerSnapshotter> protocol() {
    return WorkerSnapshotter.class;
  }

  @Override
  default void askAt(WorkerSnapshotter worker, Consumer<List<Failure>> reply) {
    reply.accept(worker.take(this));
  }

  @Override
  default List<Failure> combine(List<Failure> first, List<Failure> second) {
    return Stream.concat(first.stream(), second.stream()).limit(MOST_FAILURES).toList();
  }

  /** The leader has begun before the others, so that it answers for a folder that they share. */
  record Begin(ShardStore.Ticket ticket, int[] leavingJvms) implements StoreStep {
    @Override
    public void takeAt(ShardStore store, int jvm) throws IOException {
      if (jvm != 0) {
        store.begin(ticket, jvm, Arrays.binarySearch(leavingJvms, jvm) < 0);
      }
    }
  }

  record Force(long id) implements StoreStep {
    @Override
    public void takeAt(ShardStore store, int jvm) throws IOException {
      store.force(id);
    }
  }

  record Commit(CheckpointManifest manifest) implements StoreStep {
    @Override
    public void takeAt(ShardStore store, int jvm) throws IOException {
      store.commit(manifest);
    }
  }

  record Prune(long id, int previousStep) implements StoreStep {
    @Override
    public void takeAt(ShardStore store, int jvm) throws IOException {
      store.prune(id, previousStep);
    }
  }

  record End() implements StoreStep {
    @Override
    public void takeAt(ShardStore store, int jvm) {
      store.abandon();
    }
  }
}
