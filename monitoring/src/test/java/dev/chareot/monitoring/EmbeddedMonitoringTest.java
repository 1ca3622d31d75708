package dev.chareot.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Counter;
import dev.chareot.runtime.Gauge;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedMonitoringTest {
  interface Ticker {}

  static final class TickerChare extends Chare implements Ticker {
    private final Counter ticks;
    private final int steps;

    TickerChare(Counter ticks, int steps) {
      this.ticks = ticks;
      this.steps = steps;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < steps) {
        ticks.add(1);
        sync();
      }
    }
  }

  @Test
  void aProgramsOwnRegistryGetsNamedMetersAndLosesThemOnClose() {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (RunMeters first = new RunMeters(registry, "first")) {
      try (RunMeters second = new RunMeters(registry, "second")) {
        run(first, 10, 5);
        run(first, 10, 5);
        run(second, 3, 5);
        assertThat(registry.get("chareot.step").tag("run", "second").gauge().value()).isEqualTo(3);
      }
      assertThat(registry.get("chareot.program.ticks").counter().count()).isEqualTo(2 * 2 * 10);
      assertThat(registry.get("chareot.balancing").timer().count()).isEqualTo(2);
      assertThat(registry.getMeters())
          .allMatch(meter -> "first".equals(meter.getId().getTag("run")));
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void thePageShowsAWarningThatCameBeforeItsRun(@TempDir Path folder) {
    RunPage page = new RunPage("first job");

    run(new Settings().checkpointTo(folder).restartFrom(folder), page, 10, 5);

    assertThat(page.html()).contains("holds no checkpoint yet");
  }

  @Test
  void theMetersCountJvmsCheckpointsAndTheBytesBetweenJvms() {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (RunMeters meters = new RunMeters(registry, "spread")) {
      run(new Settings().jvms(2).chaos(1).checkpointEvery(4), meters, 10, 5);

      assertThat(registry.get("chareot.jvms").gauge().value()).isEqualTo(2);
      assertThat(registry.get("chareot.checkpoint.step").gauge().value()).isEqualTo(8);
      assertThat(registry.get("chareot.checkpoint.size").gauge().value()).isPositive();
      assertThat(registry.get("chareot.checkpointing").timer().count()).isEqualTo(2);
      assertThat(registry.get("chareot.between.jvms").counter().count()).isPositive();
    }
  }

  @Test
  void thePageOfAMillionStepsKeepsABoundedHistory() {
    RunPage page = new RunPage("long");
    run(page, 1_000_000, 1000);

    JsonNode state =
        new ObjectMapper().valueToTree(page.history().orElseThrow().snapshot().state());
    assertThat(state.get("step").asInt()).isEqualTo(1_000_000);
    assertThat(state.at("/stepTimes/ms").size()).isBetween(500, 1024);
    assertThat(state.get("pictures").size()).isBetween(4, 32);
    assertThat(state.get("phases").findValuesAsText("number"))
        .hasSizeBetween(128, 256)
        .startsWith("0", "1")
        .endsWith("998", "999");
    assertThat(state.at("/series/0/name").asText()).isEqualTo("level");
    JsonNode levels = state.at("/series/0/values");
    assertThat(levels.size()).isBetween(2, 256);
    assertThat(levels.get(levels.size() - 1).asInt()).isEqualTo(1_000_000);
    assertThat(page.html().length()).isLessThan(400_000);
  }

  private static void run(RunObserver observer, int steps, int balanceEvery) {
    run(new Settings(), observer, steps, balanceEvery);
  }

  private static void run(Settings base, RunObserver observer, int steps, int balanceEvery) {
    Settings settings =
        base.workers(1)
            .balancer(problem -> problem.current())
            .balanceEvery(balanceEvery)
            .observer(observer);
    try (Chareot chareot = Chareot.start(settings)) {
      chareot.run(
          job -> {
            Gauge level = job.gauge("level", "Rises");
            IntStream.rangeClosed(1, steps).forEach(level::set);
            Counter ticks = job.counter("ticks", "Steps of all chares");
            job.planSteps(steps);
            job.createArray(Ticker.class, Shape.of(2), index -> new TickerChare(ticks, steps));
            return true;
          });
    }
  }
}
