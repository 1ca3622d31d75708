package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BalancingTest {
  private static final int CHARES = Rig.PROCESSORS;

  /** A header of 16 bytes and a long. */
  private static final int MESSAGE_BYTES = 24;

  /** A strategy with a name to be blamed by. */
  private record Faulty(Balancer fault) implements Balancer {
    @Override
    public Mapping balance(Problem problem) {
      return fault.balance(problem);
    }
  }

  @Test
  void phasesHoldTheTrafficAndLoadOfEachMapping() {
    Rig rig = Rig.real();
    rig.settings()
        .load(LoadSource.DECLARED)
        .balanceEvery(2)
        .balancer(problem -> Mapping.of(0, 1, 2, 0, 1, 2));
    List<Phase> phases =
        run(
                rig,
                4,
                me -> {
                  me.declareLoad(me.index() + 1);
                  me.peers().at((me.index() + 3) % CHARES).receive(1);
                  me.peers().at((me.index() + 1) % CHARES).receive(1);
                })
            .phases();

    assertThat(phases).extracting(Phase::step).containsExactly(0, 2);
    assertThat(phases).extracting(Phase::steps).containsExactly(2, 2);
    assertThat(phases).extracting(Phase::migrations).containsExactly(0, 3);
    assertThat(phases)
        .extracting(Phase::hopBytes)
        .containsExactly(6.0 * (3 + 1) * MESSAGE_BYTES, 2.0 * (1 + 1 + 2) * MESSAGE_BYTES);
    assertThat(phases.get(0).hopsPerByte()).isEqualTo(2);
    assertThat(phases.get(0).imbalance()).isCloseTo(6 / 3.5, within(1e-12));
    assertThat(phases.get(1).imbalance()).isCloseTo((3 + 6) / 3.5, within(1e-12));
    assertThat(phases.get(1).migrationBytes()).isPositive();
  }

  /** Not in the simulator, whose own random migrations are a change in the loads. */
  @Test
  void byDefaultARunIsBalancedEarlyAndAgainOnlyWhenItsLoadsChange() {
    Rig rig = Rig.real();
    List<Double> heavyLoads = new CopyOnWriteArrayList<>();
    rig.settings()
        .load(LoadSource.DECLARED)
        .balanceAutomatically()
        .balancer(
            problem -> {
              heavyLoads.add(problem.graph().load(0));
              return problem.current();
            });
    RunReport<?> report =
        run(rig, 200, me -> me.declareLoad(me.index() == 0 && me.currentStep() >= 60 ? 9 : 1));

    assertThat(report.phases()).extracting(Phase::step).containsExactly(0, 20, 60, 140);
    assertThat(heavyLoads).containsExactly(1.0, 9.0);
  }

  @OnBothEngines
  void aMulticastAndItsReductionCountOnceForEachProcessor(Rig rig) {
    int performBytes = 16 + 8;
    RunReport<?> report =
        rig.run(
            job -> {
              ChareArray<Performer> chares = rig.pinnedPuppets(2 * CHARES);
              Section<Performer> twoAndThreeHopsAway = chares.section(4, 5, 6, 7);
              rig.tell(
                  chares.at(0),
                  me ->
                      rig.tell(
                          twoAndThreeHopsAway.all(),
                          member ->
                              twoAndThreeHopsAway.contribute(
                                  0, Reducers.SUM_LONG, 1L, chares.at(0)::receive)));
            });
    assertThat(report.phases())
        .extracting(Phase::hopBytes)
        .containsExactly((2.0 + 3) * (performBytes + Long.BYTES));
  }

  @OnBothEngines
  void broadcastsAndGlobalReductionsAreReportedApart(Rig rig) {
    Phase phase =
        run(
                rig,
                2,
                me -> {
                  me.peers().all().receive(1);
                  me.contribute(Reducers.SUM_LONG, 1L, me.peers().at(3)::receive);
                })
            .phases()
            .get(0);
    assertThat(phase.hopBytes()).isZero();
    assertThat(phase.broadcastBytes()).isEqualTo(CHARES * MESSAGE_BYTES);
    assertThat(phase.reductionBytes()).isEqualTo(Long.BYTES);
  }

  @OnBothEngines
  void nothingIsBalancedOrCountedAfterTheLastStep(Rig rig) {
    AtomicInteger balancings = new AtomicInteger();
    rig.settings()
        .balanceEvery(2)
        .balancer(
            problem -> {
              balancings.incrementAndGet();
              return problem.current();
            });
    RunReport<?> report =
        rig.run(
            job -> {
              ChareArray<Performer> chares = steppers(rig, job, 6, me -> {});
              job.awaitQuiescence();
              rig.tell(
                  chares.at(0),
                  me -> {
                    chares.at(3).receive(1);
                    chares.all().receive(1);
                  });
            });
    assertThat(balancings).hasValue(2);
    assertThat(report.phases()).extracting(Phase::step).containsExactly(0, 2, 4);
    assertThat(report.phases()).extracting(Phase::hopBytes).containsOnly(0.0);
    assertThat(report.phases()).extracting(Phase::broadcastBytes).containsOnly(0.0);
  }

  @Test
  void measuredLoadIsTheTimeOfAChareAndIgnoresWhatItDeclares() {
    Rig rig = Rig.simulated(1);
    List<LoadGraph> graphs = recordGraphs(rig, 1);
    rig.run(
        job -> {
          ChareArray<Performer> helpers = rig.pinnedPuppets(2);
          rig.tell(helpers.at(0), me -> me.declareLoad(1e12));
          // Each entry method takes some of the simulator's virtual time.
          LongStream.range(0, 200).forEach(helpers.at(1)::receive);
          job.awaitQuiescence();
          job.createArray(
              Performer.class, Shape.of(1), i -> new Puppet.Stepping(1, rig.act(Puppet::sync)));
        });
    LoadGraph graph = graphs.get(0);
    assertThat(graph.load(0)).isPositive();
    assertThat(graph.load(1)).isGreaterThan(20 * graph.load(0));
  }

  @Test
  void aStrategySeesIdentitiesLoadsPinsAndPositions() {
    Rig rig = Rig.real();
    rig.settings().load(LoadSource.DECLARED);
    List<LoadGraph> graphs = recordGraphs(rig, 1);
    rig.run(
        job -> {
          steppers(
              rig,
              job,
              2,
              me -> {
                me.pin(me.index() == 1);
                me.declareLoad(10 * me.index());
              });
        });
    LoadGraph graph = graphs.get(0);
    assertThat(graph.collection(4)).isEqualTo("Performer");
    assertThat(graph.index(4)).isEqualTo(4);
    assertThat(graph.load(4)).isEqualTo(40);
    assertThat(graph.coordinates(4)).containsExactly(4);
    assertThat(IntStream.range(0, CHARES).filter(graph::isPinned)).containsExactly(1);
  }

  @OnBothEngines
  void balancersLeavePinnedCharesAlone(Rig rig) {
    rig.settings().balancer(Rig.strategy("random")).balanceEvery(1);
    List<Phase> phases =
        run(
                rig,
                4,
                me -> {
                  me.pin(true);
                  assertThat(me.processor()).isEqualTo(me.index());
                })
            .phases();
    assertThat(phases).extracting(Phase::migrations).containsExactly(0, 0, 0, 0);
  }

  @OnBothEngines
  void balancingPointsWaitForTheInsertedAndNotForTheDeleted(Rig rig) {
    rig.settings().balancer(Rig.strategy("random")).balanceEvery(2);
    List<Integer> childSteps = new CopyOnWriteArrayList<>();
    RunReport<?> report =
        rig.run(
            job -> {
              ChareMap<Integer, Performer> children = rig.puppetMap(0);
              steppers(
                  rig,
                  job,
                  6,
                  me -> {
                    if (me.index() == 1 && me.currentStep() == 2) {
                      children.insert(
                          0,
                          new Puppet.Stepping(
                              6,
                              rig.act(
                                  child -> {
                                    childSteps.add(child.currentStep());
                                    child.sync();
                                  })));
                      me.destroy();
                    }
                  });
            });
    assertThat(childSteps).containsExactly(2, 3, 4, 5);
    assertThat(report.phases()).extracting(Phase::step).containsExactly(0, 2, 4);
  }

  @OnBothEngines
  void charesCreatedLateStartAtTheLastBalancingPoint(Rig rig) {
    recordGraphs(rig, 2);
    rig.run(
        job -> {
          job.createArray(
              Performer.class, Shape.of(2), i -> new Puppet.Stepping(5, rig.act(Puppet::sync)));
          job.awaitQuiescence();
          Performer late =
              job.createArray(Performer.class, Shape.of(1), i -> new Puppet.Stepping(0, null))
                  .at(0);
          assertThat(rig.ask(late, Puppet::currentStep)).isEqualTo(4);
        });
  }

  @OnBothEngines
  void aStrategyThatThrowsLeavesTheMappingAndIsNamed(Rig rig) {
    assertBlamed(
        rig,
        new Faulty(
            problem -> {
              throw new ArithmeticException("oops");
            }),
        "balancer faulty threw java.lang.ArithmeticException: oops");
  }

  @OnBothEngines
  void aStrategyWithAnInvalidPlanLeavesTheMappingAndIsNamed(Rig rig) {
    assertBlamed(
        rig,
        new Faulty(problem -> Mapping.of(0, 0, 0, 0, 0, 99)),
        "balancer faulty returned an invalid plan");
  }

  @OnBothEngines
  void aStrategyThatOverrunsLeavesTheMappingAndIsNamed(Rig rig) {
    rig.settings().balancerTimeLimit(Duration.ofMillis(5));
    assertBlamed(
        rig,
        new Faulty(
            problem -> {
              while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
              }
              return Mapping.of(new int[CHARES]);
            }),
        "balancer faulty overran its limit of 5 ms");
  }

  @Test
  void aLambdaStrategyIsNamedAfterWhereItWasWritten() {
    assertBlamed(
        Rig.simulated(1),
        problem -> null,
        "the balancer in BalancingTest returned an invalid plan (it is null)");
  }

  @Test
  void declaredLoadsThatAreAllZeroDrawOneWarning() {
    Rig rig = Rig.simulated(1);
    rig.settings().load(LoadSource.DECLARED);
    recordGraphs(rig, 1);
    run(rig, 3, me -> {});
    assertThat(rig.warnings())
        .containsExactly("no chare declares a load, so all are counted as equal");
  }

  private static void assertBlamed(Rig rig, Balancer strategy, String blame) {
    rig.settings().balancer(strategy).balanceEvery(1);
    assertThat(run(rig, 2, me -> {}).phases()).extracting(Phase::migrations).containsExactly(0, 0);
    assertThat(rig.warnings()).hasSize(1);
    assertThat(rig.warnings().get(0)).startsWith(blame).endsWith("the mapping stays as it was");
  }

  private static List<LoadGraph> recordGraphs(Rig rig, int every) {
    List<LoadGraph> graphs = new CopyOnWriteArrayList<>();
    rig.settings()
        .balanceEvery(every)
        .balancer(
            problem -> {
              graphs.add(problem.graph());
              return problem.current();
            });
    return graphs;
  }

  private static RunReport<?> run(Rig rig, int steps, Consumer<Puppet> eachStep) {
    return rig.run(job -> steppers(rig, job, steps, eachStep));
  }

  private static ChareArray<Performer> steppers(
      Rig rig, Job job, int steps, Consumer<Puppet> eachStep) {
    job.planSteps(steps);
    return job.createArray(
        Performer.class,
        Shape.of(CHARES),
        i -> new Puppet.Stepping(steps, rig.act(eachStep.andThen(Puppet::sync))));
  }
}
