package dev.chareot.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chareot.balancers.Balancers;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fourth runtime joins three, and leaves again. */
class JoinByMigratingTest {
  private static final int CHARES = 240;
  private static final int STEPS_FOR_A_PLAN = 40;
  private static final AtomicInteger SETUPS = new AtomicInteger();
  private static final AtomicInteger ARRIVALS = new AtomicInteger();
  private static final AtomicInteger LAST_STEP = new AtomicInteger();
  private static final AtomicInteger STEP = new AtomicInteger();

  private static synchronized boolean mayTake(int step) {
    STEP.accumulateAndGet(step, Math::max);
    return step < LAST_STEP.get();
  }

  /** Has all chares stop at a step that none has reached, and returns it. */
  private static synchronized int stopSoon() {
    LAST_STEP.set(STEP.get() + 1);
    return LAST_STEP.get();
  }

  interface Walker {
    void report(Callback<Long> to);
  }

  static final class WalkerChare extends Chare implements Walker {
    private long steps;

    /** Is lost if this chare is ever serialized. */
    private transient boolean original = true;

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void afterMove() {
      ARRIVALS.addAndGet(original ? 0 : 1);
      original = true;
    }

    @Override
    protected void onResume() {
      if (mayTake(currentStep())) {
        steps += index();
        sync();
      }
    }

    @Override
    public void report(Callback<Long> to) {
      contribute(Reducers.SUM_LONG, steps, to);
    }
  }

  static final class Walk implements Program<Long> {
    @Override
    public Long run(Job job) {
      SETUPS.incrementAndGet();
      Walker all =
          job.createArray(
                  Walker.class, Shape.of(CHARES), InPlace.factory(index -> new WalkerChare()))
              .all();
      job.awaitQuiescence();
      return job.<Long>ask(all::report).join();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "torus:4x4x3"})
  void onlyTheNewcomersShareMovesEachWayAndNothingIsBegunAgain(String machine) {
    Stream.of(SETUPS, ARRIVALS, STEP).forEach(count -> count.set(0));
    LAST_STEP.set(Integer.MAX_VALUE);
    Witness witness = new Witness();
    Settings settings =
        witness.settings.workers(1).balancer(Balancers.named("none", getClass().getClassLoader()));
    if (!machine.isEmpty()) {
      settings.machine(Machine.parse(machine, 1));
    }
    try (LoopbackCluster cluster =
        new LoopbackCluster(
            settings, Walk::new, new Settings().workers(1), new Settings().workers(1))) {
      CompletableFuture<RunReport<Long>> running =
          CompletableFuture.supplyAsync(
              () -> cluster.leader.run(new Walk()), task -> new Thread(task).start());
      awaitStepsOn(witness, 1);
      Chareot guest = cluster.add(new Settings().workers(1));
      awaitStepsOn(witness, 2);
      assertThat(ARRIVALS).hasValue(CHARES / 4);
      guest.requestStop();
      awaitStepsOn(witness, 3);
      int last = stopSoon();
      RunReport<Long> report = running.join();

      assertThat(report.result()).isEqualTo((long) last * CHARES * (CHARES - 1) / 2);
      assertThat(report.phases())
          .extracting(Phase::migrations)
          .containsExactly(0, CHARES / 4, CHARES / 4);
    }
    assertThat(witness.jvms).containsExactly(3, 4, 3);
    assertThat(ARRIVALS).hasValue(CHARES / 2);
    assertThat(SETUPS).hasValue(4);
    assertThat(witness.checkpoints).isEmpty();
  }

  @Test
  void aRunThatHasBeenMappedIsOnlyReviewedAfterAJoin() {
    Stream.of(SETUPS, ARRIVALS, STEP).forEach(count -> count.set(0));
    LAST_STEP.set(Integer.MAX_VALUE);
    AtomicInteger plans = new AtomicInteger();
    Witness witness = new Witness();
    Settings settings =
        witness
            .settings
            .workers(1)
            .load(LoadSource.DECLARED)
            .balanceAutomatically()
            .balancer(
                problem -> {
                  plans.incrementAndGet();
                  return problem.current();
                });
    try (LoopbackCluster cluster =
        new LoopbackCluster(settings, Walk::new, new Settings().workers(1))) {
      CompletableFuture<RunReport<Long>> running =
          CompletableFuture.supplyAsync(
              () -> cluster.leader.run(new Walk()), task -> new Thread(task).start());
      await().atMost(Duration.ofMinutes(1)).until(() -> STEP.get() > STEPS_FOR_A_PLAN);
      cluster.add(new Settings().workers(1));
      awaitStepsOn(witness, 2);
      int joinedAt = STEP.get();
      await().atMost(Duration.ofMinutes(1)).until(() -> STEP.get() > joinedAt + STEPS_FOR_A_PLAN);
      stopSoon();
      running.join();
    }
    assertThat(plans).hasValue(1);
  }

  /** Waits until the chares take steps on the run's first, second or third roster. */
  private static void awaitStepsOn(Witness witness, int rosters) {
    await().atMost(Duration.ofMinutes(1)).until(() -> witness.jvms.size() == rosters);
    int step = STEP.get();
    await().atMost(Duration.ofMinutes(1)).until(() -> STEP.get() > step);
  }
}
