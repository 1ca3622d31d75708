package dev.chareot.runtime.internal.restoration;

import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.transport.AsyncStep;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Takes new workers, from the root, through a restoration. */
public final class Restorer {
  private final Tree tree;
  private final ChareInstaller installer;
  private final List<Snapshottable> protocols;
  private final Snapshottable coordinator;

  /**
   * The protocols are restored in the order given, while every worker is paused. The coordinator
   * comes last, because it starts the run.
   */
  public Restorer(
      Tree tree,
      ChareInstaller installer,
      List<Snapshottable> protocols,
      Snapshottable coordinator) {
    this.tree = tree;
    this.installer = installer;
    this.protocols = protocols;
    this.coordinator = coordinator;
  }

  /** The distribution of what the workers of the roster before have left. */
  public AsyncStep fromPools() {
    return done -> tree.gather(new ChareInstaller.EmptyPool(), answers -> done.run());
  }

  /**
   * Restores the run, and lets its chares go on.
   *
   * @param distribution has the workers {@linkplain ChareInstaller#distribute distribute} every
   *     item
   * @param enrolment tells the protocols that count chares how many there are, and starts their
   *     collections
   */
  public void restore(
      AsyncStep distribution, Function<Census, AsyncStep> enrolment, Runnable done) {
    tree.gather(
        new ChareInstaller.Prepare(),
        prepared ->
            distribution.start(
                () ->
                    tree.reduce(
                        new ChareInstaller.Settle(),
                        census -> restoreProtocols(enrolment.apply(census), done))));
  }

  private void restoreProtocols(AsyncStep enrolment, Runnable restored) {
    SavedItems items = installer.takeRootItems();
    List<AsyncStep> steps = new ArrayList<>();
    protocols.forEach(protocol -> steps.add(done -> protocol.restore(items, done)));
    steps.add(enrolment);
    steps.add(done -> tree.gather(new ChareInstaller.RunAfterMove(), answers -> done.run()));
    steps.add(done -> coordinator.restore(items, done));
    AsyncStep.sequence(steps)
        .start(
            () -> {
              tree.broadcast(new ChareInstaller.Resume());
              restored.run();
            });
  }
}
