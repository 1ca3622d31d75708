package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.storage.CheckpointManifest;
import dev.chareot.runtime.internal.storage.CheckpointSummary;
import dev.chareot.runtime.internal.storage.RunCheckpoints;
import dev.chareot.runtime.internal.storage.ShardPlacement;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.AsyncStep;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the JVMs through the writing of one checkpoint, from the root. They first find out which of
 * them share a folder. No volume gets the manifest until all shards are safe, and none deletes an
 * older checkpoint until all have it.
 */
final class CheckpointWriter {
  private final Tree tree;
  private final Roster roster;
  private final RunCheckpoints checkpoints;
  private final ShardStore.Ticket ticket;
  private final CheckpointSummary summary;
  private final Listener listener;
  private int volumes;

  /** Is told of the checkpoint's outcome, once, and of JVMs that have nowhere to write. */
  interface Listener {
    void cannotStore(int jvm, String cause);

    /** The workers are paused. */
    void written(long bytes);

    /** The workers are paused. */
    void failed(String cause);
  }

  CheckpointWriter(
      Tree tree,
      Roster roster,
      RunCheckpoints checkpoints,
      ShardStore.Ticket ticket,
      CheckpointSummary summary,
      Listener listener) {
    this.tree = tree;
    this.roster = roster;
    this.checkpoints = checkpoints;
    this.ticket = ticket;
    this.summary = summary;
    this.listener = listener;
  }

  static String unwritable(@Nullable String cause) {
    return "it cannot be written (" + cause + ")";
  }

  /** The leader's own store must have begun the checkpoint. */
  void start(int[] leavingJvms, IntFunction<String> hostOfJvm) {
    tree.reduce(
        new StoreStep.Begin(ticket, leavingJvms),
        failures -> {
          failures.forEach(failure -> listener.cannotStore(failure.jvm(), failure.cause()));
          tree.gather(
              new WorkerSnapshotter.FindVolume(),
              found -> {
                int[] volumeOfJvm =
                    IntStream.range(0, roster.jvms())
                        .map(jvm -> jvm == 0 ? 0 : found.get(roster.firstWorkerOf(jvm)))
                        .toArray();
                writeShards(new ShardPlacement(volumeOfJvm, hostOfJvm));
              });
        });
  }

  private void writeShards(ShardPlacement placement) {
    volumes = placement.volumes();
    tree.<WorkerSnapshotter.Outcome>scatterGather(
        worker ->
            new WorkerSnapshotter.Save(
                ticket.label().id(),
                IntStream.of(placement.holdersOf(roster.jvmOf(worker)))
                    .map(jvm -> partnerOf(worker, jvm))
                    .toArray()),
        outcomes ->
            outcomes.stream()
                .map(WorkerSnapshotter.Outcome::failure)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresentOrElse(this::fail, () -> commit(outcomes)));
  }

  /** The worker at the same place in a JVM, which in its own is itself. */
  private int partnerOf(int worker, int jvm) {
    int[] workers = roster.workersOf(jvm);
    return workers[(worker - roster.firstWorkerOf(roster.jvmOf(worker))) % workers.length];
  }

  private void commit(List<WorkerSnapshotter.Outcome> outcomes) {
    long id = ticket.label().id();
    CheckpointManifest manifest =
        CheckpointManifest.of(
            ticket.label(),
            summary,
            outcomes.stream().flatMap(outcome -> outcome.sections().stream()).toList());
    AsyncStep.sequence(
            List.of(
                everywhere(new StoreStep.Force(id)), everywhere(new StoreStep.Commit(manifest))))
        .start(
            () -> {
              StoreStep prune = new StoreStep.Prune(id, checkpoints.lastStep());
              checkpoints.committed(ticket.step(), volumes);
              everywhere(prune).start(() -> end(() -> listener.written(manifest.bytes())));
            });
  }

  private AsyncStep everywhere(StoreStep step) {
    return done ->
        tree.reduce(
            step,
            failures -> {
              if (failures.isEmpty()) {
                done.run();
              } else {
                fail(unwritable(failures.get(0).cause()));
              }
            });
  }

  private void fail(String cause) {
    end(() -> listener.failed(cause));
  }

  private void end(Runnable then) {
    tree.reduce(new StoreStep.End(), none -> then.run());
  }
}
