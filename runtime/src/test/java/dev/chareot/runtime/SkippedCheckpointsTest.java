package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that cannot be saved, under a wall clock that the test moves. */
class SkippedCheckpointsTest {
  @TempDir Path folder;

  // Read-only lambdas capture the test, and these change.
  private final transient TappedSimulator simulator = new TappedSimulator(1);
  private final transient Rig rig = simulator.rig();

  @Test
  void busyCharesAreGivenUpOnThoughTheProgramKeepsGettingValues() {
    rig.settings().checkpointEvery(5);
    simulator.run(
        job -> {
          job.planSteps(6);
          Channel<Integer> news = job.channel();
          ReadOnly<Consumer<Puppet>> step =
              rig.act(
                  me -> {
                    news.send(me.currentStep());
                    me.sync();
                  });
          job.createArray(Performer.class, Shape.of(1), only -> new Puppet.Stepping(6, step));
          rig.tell(rig.puppets(1).at(0), me -> tick(me, news));
          while (news.take() < 5) {
            simulator.skip(Duration.ofSeconds(1));
          }
          job.cancel();
        });
    assertThat(rig.warnings()).singleElement().asString().contains("step 5", "still busy");
  }

  private void tick(Puppet ticker, Channel<Integer> news) {
    news.send(-1);
    rig.tell(ticker.self(), me -> tick(me, news));
  }

  @Test
  void aTimedCheckpointThatFailsWaitsAWholeIntervalToo() {
    rig.settings().checkpointTo(folder);
    simulator.run(
        job -> {
          job.planSteps(300);
          unsavedSteps(job, 300, me -> simulator.skip(Duration.ofMillis(2500)));
        });
    assertThat(rig.warnings()).hasSize(2).last().asString().contains("step 300", "Thread");
  }

  @Test
  void aJvmThatCannotBeTakenInIsToldWhyAndBalancingGoesOn() {
    List<String> answers = new ArrayList<>();
    List<Phase> phases = new ArrayList<>();
    simulator.askToJoin(answers::add);
    rig.settings()
        .balancer(Rig.strategy("random"))
        .balanceEvery(5)
        .observer(
            new RunObserver() {
              @Override
              public void phaseEnded(Phase phase) {
                phases.add(phase);
              }
            });
    simulator.run(
        job -> {
          job.planSteps(40);
          ReadOnly<Consumer<Puppet>> holdThread = rig.act(me -> me.held = Thread.currentThread());
          job.createGroup(Performer.class, processor -> new Puppet(holdThread));
          ReadOnly<Consumer<Puppet>> step = rig.act(Puppet::sync);
          job.createArray(Performer.class, Shape.of(24), i -> new Puppet.Stepping(40, step));
        });
    assertThat(answers).isNotEmpty().allMatch(answer -> answer.contains("Thread"));
    assertThat(phases).hasSize(8);
    assertThat(phases.subList(1, 8)).allMatch(phase -> phase.balanceMs() > 0);
  }

  @Test
  void aJvmThatAsksToJoinARunWithoutStepsIsToldSo() {
    List<String> answers = new ArrayList<>();
    simulator.askToJoin(answers::add);
    simulator.run(
        job -> {
          Channel<Integer> news = job.channel();
          rig.tell(rig.puppets(1).at(0), me -> tick(me, news));
          Rig.take(news, 500);
          job.cancel();
        });
    assertThat(answers).contains("none of its chares takes steps");
  }

  /** Adds a chare that holds a thread, and so cannot be saved. */
  private void unsavedSteps(Job job, int steps, Consumer<Puppet> eachStep) {
    ReadOnly<Consumer<Puppet>> step =
        rig.act(
            me -> {
              me.pin(true);
              me.held = Thread.currentThread();
              eachStep.accept(me);
              me.sync();
            });
    job.createArray(Performer.class, Shape.of(1), only -> new Puppet.Stepping(steps, step));
  }
}
