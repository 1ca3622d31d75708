package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.internal.job.ActiveRuns;
import dev.chareot.runtime.internal.job.RunSupervisor;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.simulation.SimulatedHost;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.PhaseView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in levels, on simulated JVMs. Those that are counted have no moves but the plans' own. */
class LevelsTest {
  private static final Machine TORUS = Machine.parse("torus:4x2", 1);
  private static final int JVMS = 4;
  private static final int CHARES = 600;
  private static final int COARSE = 64;
  private static final Traffic MESH = Traffic.mesh(CHARES, 2, 1);

  private final List<Problem> problems = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<PhaseView> views = new ArrayList<>();
  private final List<Timeline> timelines = new ArrayList<>();
  private boolean wantsTimelines;

  private final Settings settings =
      new Settings()
          .machine(TORUS)
          .jvms(JVMS)
          .workers(2)
          .placement(Placement.RANDOM)
          .load(LoadSource.DECLARED)
          .balanceEvery(2)
          .levelsAbove(COARSE)
          .observer(new Observer());

  private final class Observer implements RunObserver {
    @Override
    public Detail detail() {
      return Detail.SAMPLES;
    }

    @Override
    public void warning(String message) {
      warnings.add(message);
    }

    @Override
    public void phaseSeen(PhaseView view) {
      views.add(view);
    }

    @Override
    public boolean wantsTimelines() {
      return wantsTimelines;
    }

    @Override
    public void phaseCaptured(Phase phase, Timeline timeline) {
      timelines.add(timeline);
    }
  }

  private List<Phase> run(Program<?> program) {
    return CountedRun.run(settings, program, (from, to, envelopes, bytes) -> {}).phases();
  }

  private void use(Balancer strategy) {
    settings.balancer(
        new WatchedStrategy(
            strategy.name(),
            problem -> {
              problems.add(problem);
              return strategy.balance(problem);
            }));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 7})
  void aPhasesFiguresAreThoseThatTheLeaderWouldWorkOut(int jvms) {
    settings.jvms(jvms).balancer(Rig.strategy("none"));
    Phase inLevels = run(new Mixture(4)).get(0);
    settings.levelsAbove(Integer.MAX_VALUE);
    Phase central = run(new Mixture(4)).get(0);

    assertThat(central.prediction()).isPresent();
    assertThat(inLevels.prediction()).isEmpty();
    assertThat(figuresOf(inLevels)).containsExactly(figuresOf(central), withinRounding());
    assertThat(Arrays.stream(figuresOf(central))).allMatch(figure -> figure > 0);
  }

  private static Offset<Double> withinRounding() {
    return Offset.offset(1e-6);
  }

  private static double[] figuresOf(Phase phase) {
    return new double[] {
      phase.steps(),
      phase.imbalance(),
      phase.hopBytes(),
      phase.hopsPerByte(),
      phase.maxLinkBytes(),
      phase.broadcastBytes()
    };
  }

  @Test
  void pinnedCharesStayAndBoundOnesMoveTogether() {
    use(Rig.strategy("topo"));
    Mixture mixture = new Mixture(6);
    List<Phase> phases = run(mixture);

    assertThat(problems.get(0).graph().chares()).isLessThanOrEqualTo(COARSE + TORUS.processors());
    assertThat(phases.get(2).hopBytes()).isLessThan(0.6 * phases.get(0).hopBytes());
    assertThat(phases.get(0).imbalance()).isGreaterThan(1.05);
    assertThat(phases.get(2).imbalance()).isLessThanOrEqualTo(1.05);
    for (int index = 0; index < Mixture.CELLS; index++) {
      assertThat(mixture.places.get("shadow " + index))
          .isEqualTo(mixture.places.get("cell " + index));
      if (index % Mixture.PINNED_EVERY == 0) {
        assertThat(Set.copyOf(mixture.places.get("cell " + index))).hasSize(1);
      }
    }
  }

  @Test
  void theCharesOfMapsCountTowardsTheSize() {
    use(Problem::current);
    settings.levelsAbove(2 * Mixture.CELLS + Mixture.KEYS - 1);
    run(new Mixture(4));
    settings.levelsAbove(2 * Mixture.CELLS + Mixture.KEYS);
    run(new Mixture(4));

    assertThat(problems.get(0).graph().chares())
        .isLessThan(Mixture.CELLS + Mixture.KEYS + TORUS.processors());
    assertThat(problems).map(problem -> problem.graph().isPinned(0)).containsExactly(false, true);
  }

  @Test
  void oneJvmIsNeverInLevels() {
    use(Problem::current);
    settings.jvms(1);
    run(new Talkers(MESH, chare -> 1, 4));

    assertThat(problems.get(0).graph().chares()).isEqualTo(CHARES);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "topo",
        "greedy",
        "refine",
        "greedy-refine",
        "greedy-comm",
        "orb",
        "sfc",
        "partition",
        "hierarchical",
        "namd"
      })
  void everyStrategyMeetsTheLimitThoughItsClustersAreCoarse(String name) {
    settings.placement(Placement.BLOCK).balancer(Rig.strategy(name));
    Talkers talkers = new Talkers(MESH, chare -> chare < CHARES / 4 ? 3 : 1, 4);
    List<Phase> phases = run(talkers);

    assertThat(phases.get(0).imbalance()).isEqualTo(2);
    assertThat(phases.get(1).imbalance()).isLessThanOrEqualTo(1.05);
    assertThat(phases.get(1).migrations())
        .isEqualTo(
            IntStream.range(0, CHARES)
                .filter(
                    c -> talkers.mappingAt(1).processorOf(c) != talkers.mappingAt(2).processorOf(c))
                .count());
  }

  @ParameterizedTest
  @ValueSource(strings = {"diffusion", "refine"})
  void aGentleStrategyDoesNotUnbalanceAScatteredMapping(String name) {
    settings.balancer(Rig.strategy(name));
    for (long seed = 1; seed <= 8; seed++) {
      settings.seed(seed);

      assertThat(run(new Talkers(MESH, chare -> 1, 4)).get(1).imbalance())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(1.05);
    }
  }

  @Test
  void processorsThatAStrategyLeavesEmptyStaySo() {
    use(
        problem ->
            Mapping.of(
                IntStream.range(0, problem.graph().chares()).map(vertex -> vertex % 7).toArray()));
    Talkers talkers = new Talkers(MESH, chare -> 1, 4);
    run(talkers);

    assertThat(talkers.mappingAt(2).toArray()).containsOnly(0, 1, 2, 3, 4, 5, 6);
  }

  @Test
  void topoMovesNothingIfItFailsThoughTheMappingIsOverTheLimit() {
    use(
        new WatchedStrategy(
            "topo",
            problem -> {
              throw new IllegalStateException("no idea");
            }));
    List<Phase> phases = run(new Talkers(MESH, chare -> chare < CHARES / 8 ? 20 : 1, 4));

    assertThat(phases.get(0).imbalance()).isGreaterThan(1.05);
    assertThat(phases).map(Phase::migrations).containsExactly(0, 0);
  }

  @Test
  void charesThatTalkToNobodyAreBalancedToo() {
    settings.placement(Placement.BLOCK);
    Traffic silent = new Traffic(Shape.of(CHARES), new int[CHARES][0]);

    assertThat(run(new Talkers(silent, chare -> 1 + chare / 100, 4)).get(1).imbalance())
        .isLessThanOrEqualTo(1.05);
  }

  @Test
  void clustersComeInTheOrderOfTheirFirstCharesAndAreCalledAfterThem() {
    use(Problem::current);
    run(new Talkers(MESH, chare -> 1, 4));

    LoadGraph graph = problems.get(0).graph();
    assertThat(IntStream.range(0, graph.chares()).map(graph::index).toArray())
        .isSorted()
        .startsWith(0)
        .doesNotHaveDuplicates();
    assertThat(graph.index(graph.chares() - 1)).isGreaterThan(CHARES / 2);
    assertThat(graph.collection(0)).isEqualTo("Listener");
  }

  @Test
  void aStrategyThatGathersEveryChareIsObeyed() {
    use(
        problem ->
            Mapping.of(IntStream.range(0, problem.graph().chares()).map(vertex -> 5).toArray()));
    Talkers talkers = new Talkers(MESH, chare -> 1, 4);
    run(talkers);

    assertThat(talkers.mappingAt(2).toArray()).containsOnly(5);
  }

  @Test
  void aStrategyThatThrowsOrKeepsTheMappingMovesNothing() {
    use(
        problem -> {
          if (problems.size() == 1) {
            throw new IllegalStateException("no idea");
          }
          return problem.current();
        });

    assertThat(run(new Talkers(MESH, chare -> chare, 6)))
        .map(Phase::migrations)
        .containsExactly(0, 0, 0);
    assertThat(warnings)
        .filteredOn(text -> text.contains("no idea; the mapping stays as it was"))
        .hasSize(1);
  }

  @Test
  void aSoundMappingIsShownAsItIsAndThenKept() {
    settings.machine(Machine.parse("torus:2x2x2", 1)).jvms(8).workers(1);
    List<Phase> phases = run(new Talkers(Traffic.stencil(true, 8, 8, 8), chare -> 1, 8));

    assertThat(phases.get(1).hopBytes()).isEqualTo(8 * 6 * 16 * Talkers.MESSAGE_BYTES);
    assertThat(phases).map(Phase::migrations).endsWith(0, 0);
  }

  @Test
  void aStencilThatIsNumberedRowByRowInOneDimensionIsFoldedAsWell() {
    settings.machine(Machine.parse("torus:2x2x2", 1)).jvms(8).workers(1);
    Traffic flat = new Traffic(Shape.of(12 * 12 * 12), Traffic.stencil(true, 12, 12, 12).targets());

    assertThat(run(new Talkers(flat, chare -> 1, 4)).get(1).hopBytes())
        .isEqualTo(8 * 6 * 36 * Talkers.MESSAGE_BYTES);
  }

  @Test
  void aRunThatMustRepeatDoesSoAndItsReviewsLeaveTheStrategyAlone() {
    use(Rig.strategy("topo"));
    settings.balanceAutomatically();
    Talkers first = new Talkers(MESH, chare -> 1, 45);
    List<Phase> phases = run(first);
    assertThat(problems).hasSize(1);
    Talkers second = new Talkers(MESH, chare -> 1, 45);
    RunConfiguration otherDelays = settings.chaos(7).freeze();
    RunSupervisor.run(
        otherDelays,
        new SimulatedHost(otherDelays, (from, to, all, bytes) -> {}),
        second,
        List.of(),
        () -> false,
        new ActiveRuns());

    assertThat(phases).map(Phase::step).containsExactly(0, 20, 40);
    assertThat(phases.get(1).hopBytes()).isLessThan(0.2 * phases.get(0).hopBytes());
    assertThat(second.mappingAt(44)).isEqualTo(first.mappingAt(44));
  }

  @Test
  void anObserverSeesEachProcessorAndIsToldOnceWhatIsLeftOut() {
    List<Phase> phases = run(new Talkers(MESH, chare -> 2, 6));

    assertThat(views).map(PhaseView::phase).isEqualTo(phases);
    PhaseView last = views.get(2);
    assertThat(last.graph().chares()).isEqualTo(TORUS.processors());
    assertThat(last.graph().totalLoad()).isEqualTo(2 * CHARES);
    assertThat(Score.of(last.graph(), TORUS, last.mapping()).hopBytes())
        .isEqualTo(last.phase().hopBytes());
    assertThat(warnings).singleElement().asString().contains("over 64 chares", "--levels-above");
  }

  @Test
  void anObserverThatRecordsGetsNothingButTheWarning() {
    wantsTimelines = true;

    assertThat(run(new Talkers(MESH, chare -> 1, 6))).hasSize(3);
    assertThat(views).isEmpty();
    assertThat(timelines).isEmpty();
    assertThat(warnings).singleElement().asString().contains("nothing is predicted or recorded");
  }

  @Test
  void charesThatMoveAtRandomWhileTheyAreMeasuredDoNoHarm() {
    for (long seed = 1; seed <= 6; seed++) {
      settings
          .chaos(seed)
          .jvms(2 + (int) seed % 4)
          .load(seed % 2 == 0 ? LoadSource.MEASURED : LoadSource.DECLARED);
      try (Chareot chareot =
          Chareot.start(
              seed % 3 == 0 ? settings.balanceAutomatically() : settings.balanceEvery(8))) {
        assertThat(chareot.run(new Mixture(22)).phases().get(1).migrations()).isPositive();
      }
    }
  }
}
