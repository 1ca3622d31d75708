package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.balancing.MeasuringParticipant;
import dev.chareot.runtime.internal.balancing.Rebalancer;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.levels.LevelsRoot;
import dev.chareot.runtime.internal.measurement.PhaseRecorder;
import dev.chareot.runtime.internal.measurement.PhaseTracker;
import dev.chareot.runtime.internal.migration.MigrationRound;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.List;

/** Builds the protocols with which the root ends phases and balances. */
final class BalancingProtocols {
  final PhaseTracker phases;
  final Rebalancer rebalancer;
  final List<BarrierParticipant> participants;

  BalancingProtocols(WorkerProtocols worker, RunContext run, Clock clock) {
    RunPlan plan = run.plan();
    RunConfiguration settings = run.configuration();
    MigrationRound migrations = new MigrationRound(worker.tree, clock);
    LevelsRoot levels =
        new LevelsRoot(
            worker.mailbox,
            worker.tree,
            settings,
            run.registry(),
            worker.starter::started,
            plan,
            migrations);
    phases =
        new PhaseTracker(
            worker.tree,
            levels,
            clock,
            run.registry(),
            plan.firstStep(),
            run.analysis(),
            new PhaseRecorder(
                settings,
                plan,
                run.registry(),
                run.recovery().phases(),
                run.predictor(),
                run.keyDigest(),
                run.observation().sampled()));
    MeasuringParticipant measuring = new MeasuringParticipant(phases, plan, clock);

    rebalancer =
        new Rebalancer(
            settings,
            plan,
            run.roster(),
            clock,
            phases,
            run.analysis(),
            measuring,
            migrations,
            levels,
            (cost, step) -> worker.sampler.balanced(step, cost.migrations(), cost.balanceMs()));
    participants = List.of(measuring, rebalancer.schedule());
  }
}
