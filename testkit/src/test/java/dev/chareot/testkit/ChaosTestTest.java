package dev.chareot.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

class ChaosTestTest {
  private static final int SEEDS = 8;
  private static final int CHARES = 6;
  private static final int HOPS = 3;

  /** The events of each run of {@link Recorded}. */
  private static final List<List<String>> RUNS = new ArrayList<>();

  interface Relay {
    void pass(int origin, int hopsLeft);
  }

  static final class Logger extends Chare implements Relay {
    private final ReadOnly<List<String>> events;

    Logger(ReadOnly<List<String>> events) {
      this.events = events;
    }

    @Override
    protected void onCreate() {
      pass(index(), HOPS);
    }

    @Override
    public void pass(int origin, int hopsLeft) {
      events.get().add(origin + " at " + index() + " on " + processor());
      if (hopsLeft > 0) {
        array(Relay.class).at((index() + 1) % CHARES).pass(origin, hopsLeft - 1);
      }
    }
  }

  /** Launched by the tests below, as a user's build would. */
  static class Recorded {
    @ChaosTest(seeds = SEEDS)
    void everyMessageArrives(Chareot chareot) {
      List<String> events = chareot.run(ChaosTestTest::relay).result();
      RUNS.add(events);
      assertThat(events).hasSize(CHARES * (HOPS + 1));
    }
  }

  /** A user's test with a fault: it relies on the order of messages. */
  static class OrderDependent {
    @ChaosTest(seeds = SEEDS)
    void chareZeroStartsFirst(Chareot chareot) {
      assertThat(chareot.run(ChaosTestTest::relay).result().get(0)).startsWith("0 at 0");
    }
  }

  @BeforeEach
  void forgetRuns() {
    RUNS.clear();
  }

  @ChaosTest(seeds = 2, workers = 3)
  void settingsCanBeChangedBeforeTheRuntimeStarts(Settings settings) {
    try (Chareot chareot = Chareot.start(settings.machine(Machine.parse("torus:3x3", 1)))) {
      assertThat(chareot.run(job -> List.of(job.workers(), job.processors())).result())
          .containsExactly(3, 9);
    }
  }

  @Test
  void differentSeedsGiveDifferentOrders() {
    assertThat(launch(Recorded.class, Map.of()).getTestsSucceededCount()).isEqualTo(SEEDS);
    assertThat(RUNS).hasSize(SEEDS).doesNotHaveDuplicates();
  }

  @Test
  void oneSeedReplaysExactly() {
    launch(Recorded.class, Map.of());
    launch(Recorded.class, Map.of(ChaosSeedProvider.ONE_SEED, "5"));
    assertThat(RUNS).hasSize(SEEDS + 1).last().isEqualTo(RUNS.get(4));
  }

  @Test
  void aPropertyReplacesTheCount() {
    assertThat(
            launch(Recorded.class, Map.of(ChaosSeedProvider.SEED_COUNT, "11"))
                .getTestsSucceededCount())
        .isEqualTo(11);
  }

  @Test
  void aFailureNamesTheSeedThatRepeatsIt() {
    TestExecutionSummary.Failure first =
        launch(OrderDependent.class, Map.of()).getFailures().get(0);
    String seed = first.getTestIdentifier().getDisplayName().substring("seed ".length());
    assertThat(first.getException())
        .hasMessageContaining("replay with -Dchareot.chaos.seed=" + seed + ":");

    TestExecutionSummary replay =
        launch(OrderDependent.class, Map.of(ChaosSeedProvider.ONE_SEED, seed));
    assertThat(replay.getFailures())
        .extracting(failure -> failure.getException().getMessage())
        .containsExactly(first.getException().getMessage());
  }

  private static List<String> relay(Job job) {
    ReadOnly<List<String>> events = job.readOnly(new ArrayList<>());
    job.createArray(Relay.class, Shape.of(CHARES), index -> new Logger(events));
    return events.get();
  }

  private static TestExecutionSummary launch(Class<?> tests, Map<String, String> properties) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(tests))
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .enableImplicitConfigurationParameters(false)
                .configurationParameters(properties)
                .build(),
            listener);
    return listener.getSummary();
  }
}
