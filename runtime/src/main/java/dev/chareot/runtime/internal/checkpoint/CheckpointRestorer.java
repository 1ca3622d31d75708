package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.transport.AsyncStep;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Brings a checkpoint's state back, on the root, once the program has been replayed up to it. */
public final class CheckpointRestorer {
  private final Tree tree;
  private final List<Snapshottable> protocols;
  private final Snapshottable coordinator;

  /**
   * The program's request to restore a checkpoint. The future completes when the chares run again.
   */
  public record Request(SavedItems items, CompletableFuture<Boolean> done)
      implements Envelope<CheckpointRestorer> {
    @Override
    public Class<CheckpointRestorer> protocol() {
      return CheckpointRestorer.class;
    }

    @Override
    public void openAt(CheckpointRestorer restorer) {
      restorer.restore(items, done);
    }
  }

  /**
   * The protocols are restored in the order given, while every worker is paused. The coordinator
   * comes last, because it starts the run.
   */
  public CheckpointRestorer(Tree tree, List<Snapshottable> protocols, Snapshottable coordinator) {
    this.tree = tree;
    this.protocols = protocols;
    this.coordinator = coordinator;
  }

  private void restore(SavedItems items, CompletableFuture<Boolean> restored) {
    List<AsyncStep> steps = new ArrayList<>();
    steps.add(done -> tree.gather(new WorkerSnapshotter.Pause(), paused -> done.run()));
    protocols.forEach(protocol -> steps.add(done -> protocol.restore(items, done)));
    steps.add(done -> tree.gather(new WorkerSnapshotter.RunAfterMove(), answers -> done.run()));
    steps.add(done -> coordinator.restore(items, done));
    AsyncStep.sequence(steps)
        .start(
            () -> {
              tree.broadcast(new WorkerSnapshotter.Resume());
              restored.complete(true);
            });
  }
}
