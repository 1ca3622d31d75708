package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.exchange.ExchangeNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What else may happen while the JVMs plan. */
class LevelsRacesTest {
  private static final int CHARES = 200;
  private static final int POINTS = 20;
  private static final int FRAMES_PER_POINT = 4;
  private static final int MOST_PAUSES = 10_000;

  // Read-only lambdas capture the test, and these change.
  private final transient TappedSimulator simulator = new TappedSimulator(1);
  private final transient Rig rig = simulator.rig();
  private final transient AtomicInteger frames = new AtomicInteger();
  private final transient List<Double> posed = new ArrayList<>();

  LevelsRacesTest() {
    simulator.withoutFaults();
    rig.settings()
        .workers(1)
        .jvms(3)
        .levelsAbove(24)
        .load(LoadSource.DECLARED)
        .placement(Placement.RANDOM)
        .balanceAutomatically()
        .balancer(Rig.strategy("topo"));
  }

  private void onEachFrame(Runnable action) {
    simulator.listen(
        batch ->
            batch.stream()
                .filter(envelope -> envelope.protocol() == ExchangeNode.class)
                .forEach(frame -> action.run()));
  }

  private void startRing(Job job, int steps) {
    job.planSteps(steps);
    ReadOnly<Consumer<Puppet>> step =
        rig.act(
            me -> {
              me.declareLoad(1);
              me.peers().at((me.index() + 1) % CHARES).receive(0);
              me.sync();
            });
    job.createArray(Performer.class, Shape.of(CHARES), index -> new Puppet.Stepping(steps, step));
  }

  @Test
  void aCheckpointWaitsForAPlanThatTakesMinutes() {
    rig.settings().checkpointEvery(11);
    onEachFrame(
        () -> {
          frames.incrementAndGet();
          simulator.skip(Duration.ofSeconds(1));
        });
    simulator.run(job -> startRing(job, 21));

    assertThat(Duration.ofSeconds(frames.get())).isGreaterThan(Duration.ofMinutes(5));
    assertThat(rig.warnings()).singleElement().asString().contains("--levels-above");
  }

  @Test
  void aLargerArrayMayBeMadeAtAnyPointOfAPlan() {
    rig.settings()
        .balancer(
            problem -> {
              posed.add(problem.graph().totalLoad());
              return problem.current();
            });
    onEachFrame(frames::incrementAndGet);
    for (int point = 1; point <= POINTS; point++) {
      int madeAfter = FRAMES_PER_POINT * point;
      frames.set(0);
      simulator.run(
          job -> {
            startRing(job, 21);
            rig.ask(rig.puppets(1).at(0), me -> true);
            for (int pause = 0; pause < MOST_PAUSES && frames.get() < madeAfter; pause++) {
              simulator.pauseUntil(() -> frames.get() >= madeAfter);
            }
            job.createArray(Performer.class, Shape.of(CHARES, 2), index -> new Puppet());
          });
    }

    assertThat(posed).hasSize(POINTS).containsOnly((double) CHARES);
  }
}
