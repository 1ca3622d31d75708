package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs whose chares do not all take the steps that were planned. */
class PlannedStepsTest {
  private static final int STEPS = 30;

  @OnBothEngines
  void aChareThatForgetsToSyncFailsTheRunWhetherOrNotOthersWaitForIt(Rig rig) {
    Rig.Script forgetful = job -> step(rig, job, me -> me.index() == 2 && me.currentStep() == 3);
    String[] explanation = {"30 planned steps", "stopped at step 3", ": Performer[2]\n"};

    rig.assertFails(forgetful).hasMessageContainingAll(explanation);
    rig.settings().balancer(Rig.strategy("greedy")).balanceEvery(10);
    rig.assertFails(forgetful).hasMessageContainingAll(explanation);
  }

  @OnBothEngines
  void aStallNamesTheChareThatIsBehind(Rig rig) {
    rig.assertFails(
            job -> {
              step(rig, job, me -> me.index() == 2 && me.currentStep() == 3);
              job.channel().take();
            })
        .hasMessageContainingAll("stalled", "Performer[2]");
  }

  @OnBothEngines
  void charesMayStopEarlyTogether(Rig rig) {
    rig.settings().balancer(Rig.strategy("greedy")).balanceEvery(10);
    assertThat(rig.run(job -> step(rig, job, me -> me.currentStep() == 13)).steps()).isEqualTo(13);
  }

  @OnBothEngines
  void aProgramThatCancelsMayLeaveCharesBehind(Rig rig) {
    RunReport<?> report =
        rig.run(
            job -> {
              step(rig, job, me -> me.index() == 2);
              job.awaitQuiescence();
              job.cancel();
            });
    assertThat(report.steps()).isEqualTo(STEPS);
  }

  @OnBothEngines
  void charesThatAreMadeAfterTheLastStepNeedTakeNone(Rig rig) {
    RunReport<?> report =
        rig.run(
            job -> {
              step(rig, job, me -> false);
              job.awaitQuiescence();
              job.createArray(Performer.class, Shape.of(2), i -> new Puppet.Stepping(0, null));
            });
    assertThat(report.steps()).isEqualTo(STEPS);
  }

  private static void step(Rig rig, Job job, Predicate<Puppet> stops) {
    job.planSteps(STEPS);
    ReadOnly<Consumer<Puppet>> step =
        rig.act(
            me -> {
              if (!stops.test(me)) {
                me.sync();
              }
            });
    job.createArray(Performer.class, Shape.of(4), i -> new Puppet.Stepping(STEPS, step));
  }
}
