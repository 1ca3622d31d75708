package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Effort;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Runs under {@code auto} on real workers. Those with no planned end go on until what they wait for
 * has happened.
 */
class BackgroundBalancingTest {
  private static final int CHARES = 4 * Rig.PROCESSORS;
  private static final long WORK_NANOS = 300_000;

  private final Rig rig = Rig.real();
  private final AtomicInteger furthestStep = new AtomicInteger();
  private final AtomicInteger migrations = new AtomicInteger();
  private final List<Problem> problems = new CopyOnWriteArrayList<>();

  BackgroundBalancingTest() {
    rig.settings()
        .observer(
            new RunObserver() {
              @Override
              public void balanced(int step, int moved, double milliseconds) {
                migrations.addAndGet(moved);
              }
            });
  }

  @Test
  void stepsGoOnWhileTheStrategyThinksAndItsPlanIsCarriedOutLater() {
    use(
        problem -> {
          await().until(() -> furthestStep.get() > problem.step() + 1_000);
          return Mapping.of(new int[CHARES]);
        });

    RunReport<?> report = runUntil(() -> migrations.get() > 0, me -> {});

    Phase balanced = report.phases().get(1);
    assertThat(balanced.step()).isGreaterThan(problems.get(0).step() + 1_000);
    assertThat(balanced.migrations()).isEqualTo(CHARES - CHARES / Rig.PROCESSORS);
    assertThat(problems.get(0).effort()).isEqualTo(Effort.FAST);
  }

  @Test
  void aRunThatEndsFirstDoesNotWaitForTheStrategyAndInterruptsIt() {
    AtomicBoolean interrupted = new AtomicBoolean();
    use(
        problem -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException expected) {
            interrupted.set(true);
          }
          return problem.current();
        });

    RunReport<?> report = runUntil(() -> !problems.isEmpty() && furthestStep.get() > 100, me -> {});

    assertThat(report.phases()).hasSize(1);
    assertThat(report.summary().orElseThrow().planUnused()).isTrue();
    await().untilTrue(interrupted);
  }

  @Test
  void anEffortThatWasChosenIsObeyed() {
    use(Problem::current);
    rig.settings().effort(Effort.BEST);

    runUntil(() -> !problems.isEmpty(), me -> {});

    assertThat(problems.get(0).effort()).isEqualTo(Effort.BEST);
  }

  @Test
  void aDefaultRunWithNoMachineMovesCharesOffABusyWorker() {
    List<Integer> moved = new CopyOnWriteArrayList<>();
    Settings settings =
        new Settings()
            .workers(2)
            .observer(
                new RunObserver() {
                  @Override
                  public void balanced(int step, int chares, double milliseconds) {
                    moved.add(chares);
                  }
                });
    try (Chareot chareot = Chareot.start(settings)) {
      RunReport<?> report =
          chareot.run(
              rig.programOf(
                  script(
                      () -> moved.stream().anyMatch(chares -> chares > 0),
                      BackgroundBalancingTest::workIfInFirstThird)));

      assertThat(report.phases().stream().mapToInt(Phase::migrations).sum()).isPositive();
    }
  }

  @Test
  void declaredLoadsGiveTheSamePhasesHoweverLongTheStrategyTakes() {
    assertThat(declaredPhases(50_000_000))
        .isEqualTo(declaredPhases(0))
        .startsWith("0 0")
        .hasSizeGreaterThan(2);
  }

  private static List<String> declaredPhases(long delayNanos) {
    Rig declared = Rig.real();
    declared
        .settings()
        .load(LoadSource.DECLARED)
        .balancer(
            problem -> {
              LockSupport.parkNanos(delayNanos);
              return Rig.strategy("greedy").balance(problem);
            });
    RunReport<?> report =
        declared.run(
            job -> {
              job.planSteps(120);
              job.createArray(
                  Performer.class,
                  Shape.of(CHARES),
                  index ->
                      new Puppet.Stepping(
                          120,
                          declared.act(
                              me -> {
                                me.declareLoad(
                                    (me.index() + me.currentStep() / 10) % CHARES < 3 ? 9 : 1);
                                me.sync();
                              })));
            });
    return report.phases().stream().map(phase -> phase.step() + " " + phase.migrations()).toList();
  }

  @Test
  void aStrategyKnowsTheStepAndEachCharesPastThoughOthersComeAndGo() {
    use(Problem::current);
    rig.settings().load(LoadSource.DECLARED).balanceEvery(2);
    rig.run(
        job -> {
          job.planSteps(7);
          ReadOnly<Consumer<Puppet>> step =
              rig.act(
                  me -> {
                    int key = me.key(Integer.class);
                    me.declareLoad(10 * key + me.currentStep() / 2);
                    if (key == 1 && me.currentStep() == 2) {
                      me.destroy();
                    } else {
                      me.sync();
                    }
                  });
          job.createMap(
              Performer.class,
              Map.of(1, new Puppet.Stepping(7, step), 2, new Puppet.Stepping(7, step)));
        });

    Problem first = problems.get(0);
    Problem last = problems.get(2);
    assertThat(problems).extracting(Problem::step).containsExactly(2, 4, 6);
    assertThat(last.graph().id(0)).isEqualTo(first.graph().id(1)).isNotEqualTo(first.graph().id(0));
    assertThat(last.recentLoads(0)).containsExactly(22, 21, 20);
  }

  @Test
  void anObserverThatThrowsBesideTheStepsFailsTheRun() {
    use(Problem::current);
    rig.settings()
        .observer(
            new RunObserver() {
              @Override
              public void phaseEnded(Phase phase) {
                throw new IllegalStateException("the disk is full");
              }
            });

    assertThatThrownBy(
            () ->
                rig.run(
                    job -> {
                      start(job, me -> {});
                      job.channel().take();
                    }))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("the disk is full");
  }

  @Test
  void aBusyWorkerLendsCharesWithoutChangingTheMapping() {
    use(Problem::current);
    Map<Integer, Thread> firstThreads = new ConcurrentHashMap<>();
    AtomicBoolean lent = new AtomicBoolean();

    RunReport<?> report =
        runUntil(
            lent::get,
            me -> {
              workIfInFirstThird(me);
              if (!firstThreads
                  .computeIfAbsent(me.index(), index -> Thread.currentThread())
                  .equals(Thread.currentThread())) {
                lent.set(true);
              }
            });

    assertThat(report.phases()).extracting(Phase::migrations).containsOnly(0);
  }

  @Test
  void oneThreadRunsAllTheCharesThatKnowTheyAreOnAProcessor() {
    use(Problem::current);
    Map<Integer, Thread> firstThreads = new ConcurrentHashMap<>();
    Map<Integer, Thread> threadOfProcessor = new ConcurrentHashMap<>();
    Set<Integer> asked = ConcurrentHashMap.newKeySet();
    AtomicBoolean lent = new AtomicBoolean();

    runUntil(
        () -> asked.size() == CHARES,
        me -> {
          workIfInFirstThird(me);
          Thread thread = Thread.currentThread();
          if (!firstThreads.computeIfAbsent(me.index(), index -> thread).equals(thread)) {
            lent.set(true);
          }
          if (lent.get()) {
            assertThat(threadOfProcessor.computeIfAbsent(me.processor(), processor -> thread))
                .isEqualTo(thread);
            asked.add(me.index());
          }
        });
  }

  @Test
  void noChareIsLentOnceOneHasAskedForItsProcessor() {
    use(Problem::current);

    runUntil(
        () -> problems.size() > 2,
        me -> {
          workIfInFirstThird(me);
          assertThat(me.processor()).isEqualTo(me.index() * Rig.PROCESSORS / CHARES);
        });
  }

  @Test
  void aChareThatMovedItselfSinceTheSnapshotStaysWhereItWent() {
    AtomicBoolean moved = new AtomicBoolean();
    use(
        problem -> {
          await().untilTrue(moved);
          return Mapping.of(IntStream.range(0, CHARES).map(chare -> Rig.PROCESSORS - 1).toArray());
        });
    AtomicInteger processor = new AtomicInteger(-1);

    runUntil(
        () -> processor.get() >= 0,
        me -> {
          if (me.index() == 0 && migrations.get() > 0) {
            processor.compareAndSet(-1, me.processor());
          } else if (me.index() == 0 && !problems.isEmpty() && !moved.getAndSet(true)) {
            me.migrateTo(1);
          }
        });

    assertThat(processor).hasValue(1);
  }

  @Test
  void aPhaseEndsWhenItsCharesKeepAddressingNewSections() {
    AtomicInteger phases = new AtomicInteger();
    use(
        problem -> {
          while (!problem.outOfTime()) {
            LockSupport.parkNanos(WORK_NANOS);
          }
          return problem.current();
        });
    rig.settings()
        .observer(
            new RunObserver() {
              @Override
              public void phaseEnded(Phase phase) {
                phases.incrementAndGet();
              }
            });

    RunReport<?> report =
        runUntil(() -> phases.get() > 0, me -> me.peers().section(me.index()).all().receive(0));

    assertThat(report.phases().get(0).steps()).isBetween(65_536 / CHARES, 2 * 65_536 / CHARES);
  }

  private static void workIfInFirstThird(Puppet me) {
    long end = System.nanoTime() + (me.index() < CHARES / 3 ? WORK_NANOS : 0);
    while (System.nanoTime() - end < 0) {
      Thread.onSpinWait();
    }
  }

  private void use(Balancer strategy) {
    rig.settings()
        .balancer(
            problem -> {
              problems.add(problem);
              return strategy.balance(problem);
            });
  }

  private RunReport<?> runUntil(BooleanSupplier condition, Consumer<Puppet> eachStep) {
    return rig.run(script(condition, eachStep));
  }

  private Rig.Script script(BooleanSupplier condition, Consumer<Puppet> eachStep) {
    return job -> {
      Channel<Boolean> happened = job.channel();
      AtomicBoolean told = new AtomicBoolean();
      start(
          job,
          eachStep.andThen(
              me -> {
                if (condition.getAsBoolean() && !told.getAndSet(true)) {
                  happened.send(true);
                }
              }));
      happened.take();
      job.cancel();
    };
  }

  private void start(Job job, Consumer<Puppet> eachStep) {
    ReadOnly<Consumer<Puppet>> step =
        rig.act(
            me -> {
              furthestStep.accumulateAndGet(me.currentStep(), Math::max);
              eachStep.accept(me);
              me.sync();
            });
    job.createArray(
        Performer.class, Shape.of(CHARES), index -> new Puppet.Stepping(Integer.MAX_VALUE, step));
  }
}
