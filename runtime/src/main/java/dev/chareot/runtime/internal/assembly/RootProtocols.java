package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.checkpoint.CheckpointParticipant;
import dev.chareot.runtime.internal.checkpoint.CheckpointRestorer;
import dev.chareot.runtime.internal.collectives.ReductionRoot;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.BarrierRoot;
import dev.chareot.runtime.internal.coordination.Coordinator;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.PhaseTracker;
import dev.chareot.runtime.internal.measurement.RunMeasurements;
import dev.chareot.runtime.internal.membership.MembershipParticipant;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.program.InboxRegistry;
import dev.chareot.runtime.internal.program.LastStepGate;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.quiescence.StallReporter;
import dev.chareot.runtime.internal.readonly.ReadOnlyCheck;
import dev.chareot.runtime.internal.transport.AsyncStep;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Mailbox;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Builds what only the root worker has: the coordinator with its participants, and the quiescence
 * detector.
 */
public final class RootProtocols {
  private final RunContext run;
  private final BarrierRoot barrier;
  private final PhaseTracker phases;
  private final Coordinator coordinator;
  private final AsyncStep quiescentChecks;
  private final List<Snapshottable> snapshottables;

  /**
   * The program's request to finish the run. It is sent once the program has returned and the run
   * is quiescent.
   */
  public record Finish(CompletableFuture<RunMeasurements> result)
      implements Envelope<RootProtocols> {
    @Override
    public Class<RootProtocols> protocol() {
      return RootProtocols.class;
    }

    @Override
    public void openAt(RootProtocols root) {
      root.coordinator.finish(() -> root.measureAndCheck(result));
    }
  }

  RootProtocols(WorkerProtocols worker, RunContext run, Clock clock) {
    Mailbox mailbox = worker.mailbox;
    Tree tree = worker.tree;
    RunPlan plan = run.plan();
    RunConfiguration settings = run.configuration();
    ReductionRoot reductions = mailbox.register(ReductionRoot.class, worker.reductions.root());

    this.run = run;
    barrier = worker.barrier.root();
    BalancingProtocols balancing = new BalancingProtocols(worker, run, clock);
    phases = balancing.phases;
    quiescentChecks =
        AsyncStep.sequence(
            List.of(
                run.roster().jvms() > 1 ? ReadOnlyCheck.everywhere(tree) : Runnable::run,
                unlessCancelled(run, reductions::requireCallbacksAgree)));
    QuiescenceDetector quiescence =
        mailbox.register(
            QuiescenceDetector.class,
            new QuiescenceDetector(
                tree,
                run.sender(),
                new StallReporter(tree, quiescentChecks, List.of(reductions, barrier)),
                this::checkDeadlines));

    List<BarrierParticipant> participants = new ArrayList<>(balancing.participants);
    participants.add(
        new CheckpointParticipant(
            tree,
            run.roster(),
            plan,
            clock,
            run.recovery(),
            new ProgramSnapshotter(run, quiescence),
            settings.observer()));
    participants.add(
        new MembershipParticipant(
            plan, run.recovery(), run.waitingJvms(), clock, this::takesNoSteps));
    coordinator =
        mailbox.register(
            Coordinator.class,
            new Coordinator(
                mailbox, barrier, plan, run.roster().processors(), participants, new Progress()));

    // Chares enrol in the restored reductions, and held calls need their chares to be in place.
    List<Snapshottable> protocols =
        List.of(reductions, worker.chareSnapshots, worker.router, quiescence);
    snapshottables = Stream.concat(protocols.stream(), Stream.of(coordinator)).toList();
    mailbox.register(
        CheckpointRestorer.class, new CheckpointRestorer(tree, protocols, coordinator));
    mailbox.register(InboxRegistry.class, run.inboxes());
    mailbox.register(LastStepGate.class, run.lastStepGate());
    mailbox.register(RootProtocols.class, this);
  }

  private final class Progress implements Coordinator.Listener {
    @Override
    public void started() {
      phases.beginFirstPhase(BalancingCost.FREE);
    }

    @Override
    public void released(int step) {
      run.lastStepGate().noteBarrierPassed(step);
    }
  }

  /**
   * Skips a check if the run was cancelled. Such a run stops wherever it is, so unfinished work is
   * no mistake.
   */
  private static AsyncStep unlessCancelled(RunContext run, AsyncStep check) {
    return done -> {
      if (run.program().cancelled()) {
        done.run();
      } else {
        check.start(done);
      }
    };
  }

  void start() {
    coordinator.start();
  }

  void estimatePhaseIfDue() {
    phases.estimateIfDue();
  }

  List<Snapshottable> snapshottables() {
    return snapshottables;
  }

  private void checkDeadlines() {
    coordinator.checkDeadlines();
  }

  private boolean takesNoSteps() {
    return coordinator.state() != RunState.STARTING && !barrier.hasMembers();
  }

  private void measureAndCheck(CompletableFuture<RunMeasurements> result) {
    AsyncStep checks =
        AsyncStep.sequence(
            List.of(quiescentChecks, unlessCancelled(run, barrier::requireStepsTaken)));
    phases.endLastPhase(
        steps -> {
          barrier.reportProgress(steps);
          coordinator.requireNewLastStepUsed(steps);
        },
        measured -> checks.start(() -> result.complete(measured)));
  }
}
