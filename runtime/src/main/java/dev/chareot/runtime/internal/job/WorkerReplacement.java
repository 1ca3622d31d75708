package dev.chareot.runtime.internal.job;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.membership.Regrouper;
import dev.chareot.runtime.internal.membership.Resumption;
import dev.chareot.runtime.internal.model.Regrouping;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives a running attempt the workers of a new roster, on the leader. */
final class WorkerReplacement implements Regrouper {
  private final RunHost host;
  private final LayoutPlanner planner;
  private final Engine engine;
  private volatile @Nullable RunContext run;
  private volatile AttemptLayout layout;
  private volatile AttemptLayout proposed;
  private CompletableFuture<?> replacing = CompletableFuture.completedFuture(true);

  WorkerReplacement(RunHost host, LayoutPlanner planner, AttemptLayout layout, Engine engine) {
    this.host = host;
    this.planner = planner;
    this.layout = layout;
    this.proposed = layout;
    this.engine = engine;
  }

  void serve(RunContext attempt) {
    run = attempt;
  }

  private RunContext run() {
    return requireNonNull(run);
  }

  @Override
  public boolean wantsRegrouping() {
    return host.wantsRegrouping();
  }

  @Override
  public void postpone(String cause) {
    host.postpone(cause);
  }

  @Override
  public Optional<Regrouping> propose(boolean groupsTakeSteps) {
    List<JvmOffer> offers = host.proposeMembers(layout.jvms());
    proposed =
        groupsTakeSteps
            ? planner.layOutWithin(run().attempt().inputs(), offers, layout, true).orElse(layout)
            : planner.layOut(offers, layout);
    Set<JvmOffer> before = Set.copyOf(layout.jvms());
    Set<JvmOffer> after = Set.copyOf(proposed.jvms());
    boolean joins = offers.size() > before.size();
    if (before.equals(after) || (joins && !after.containsAll(before))) {
      host.declineProposal();
      return Optional.empty();
    }
    return Optional.of(proposed.changeFrom(layout));
  }

  @Override
  public long roomOf(int jvm) {
    return host.roomOf(proposed.jvms().get(jvm));
  }

  @Override
  public synchronized void carryOut(Resumption resumption) {
    run().retireWorkers();
    if (!run().program().failed()) {
      replacing =
          engine.runAside(
              () -> {
                try {
                  replaceWorkers(resumption);
                } catch (RuntimeException thrown) {
                  run().program().fail(thrown);
                } catch (Error thrown) {
                  run()
                      .program()
                      .fail(new RunFailedException("the run could not regroup: " + thrown, thrown));
                }
              });
    }
  }

  private void replaceWorkers(Resumption resumption) {
    RunContext attempt = run();
    attempt.closeWorkers();
    layout = proposed;
    RunConfiguration sized =
        layout.adopt(layout.needsLinks() ? host.measureLinks(layout.jvms()) : List.of());
    attempt.regroup(sized, layout.roster(), resumption);
    try {
      engine.regroup(layout.jvms());
      sized.observer().regrouped(planner.setupOf(attempt), resumption.step());
    } catch (RuntimeException thrown) {
      // The workers must still be started, if only to be stopped, but must find the run over.
      attempt.program().fail(thrown);
    } finally {
      attempt.startWorkers();
    }
    engine.send(Tree.ROOT, List.of(new QuiescenceDetector.LivenessCheck()));
  }

  @Override
  public void awaitIdle() {
    CompletableFuture<?> latest;
    synchronized (this) {
      latest = replacing;
    }
    latest.join();
  }
}
