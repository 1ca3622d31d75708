package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.Workloads;
import dev.chareot.machine.Machine;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

class IncrementalRemappingTest {
  private static final int SIDE = 12;
  private static final int CELLS = SIDE * SIDE;
  private static final Machine TORUS = Machine.parse("torus:4x3", 1);

  private final TopoBalancer topo = new TopoBalancer();

  @Example
  void aRepairOnOneNodeShiftsTheBorderAndKeepsItStraight() {
    Problem problem =
        after(Machine.local(2), List.of(cell -> cell < CELLS / 2 ? 1.2 : 0.8)).build();

    Mapping mapping = topo.balance(problem);

    assertThat(Score.of(problem, mapping).imbalance()).isLessThan(1.01);
    assertThat(migrations(problem.current(), mapping)).isEqualTo(SIDE);
    assertThat(cutEdges(problem.graph(), mapping)).isEqualTo(2 * SIDE);
  }

  @Example
  void aSlowCoreOrABusyOneGetsLess() {
    Problem problem =
        after(Machine.local(3), List.of(cell -> 1)).speeds(1, 0.5, 1).backgrounds(20, 0, 0).build();

    assertThat(Score.of(problem, topo.balance(problem)).imbalance()).isLessThan(1.025);
  }

  @Example
  void aBlockPlacementOnATorusIsReplacedOnceAndThenKept() {
    Problem.Builder builder = after(TORUS, List.of(cell -> 1));

    Mapping mapping = topo.balance(builder.build());

    // Blocks of 3x4 cells, each next door to its neighbours.
    assertThat(Score.of(builder.build(), mapping).hopBytes()).isEqualTo(7 * SIDE);
    assertThat(topo.balance(builder.current(mapping).build())).isEqualTo(mapping);
  }

  @Example
  void thinPartsAreFoundWithoutCoordinates() {
    LoadGraph.Builder graph = LoadGraph.builder(4 * CELLS);
    int side = 2 * SIDE;
    for (int cell = 0; cell < 4 * CELLS; cell++) {
      graph
          .load(cell, 1)
          .edge(cell, cell - cell % side + (cell + 1) % side, 1, 1)
          .edge(cell, (cell + side) % (4 * CELLS), 1, 1);
    }
    Problem.Builder builder = timed(graph.build(), Machine.parse("torus:6x4", 1));
    Problem rows = builder.current(builder.build().current()).build();

    Mapping mapping = topo.balance(rows);

    assertThat(Score.of(rows, mapping).hopBytes()).isEqualTo(10 * side);
    assertThat(topo.balance(builder.current(mapping).build())).isEqualTo(mapping);
  }

  @Property(tries = 2, seed = "1", shrinking = ShrinkingMode.OFF)
  void repeatedRepairsStayTightAndDoNotLetTrafficCreepUp(@ForAll long seed) {
    Machine machine = Machine.parse("torus:4x4x4", 1);
    Random random = new Random(seed);
    Problem problem = timed(Workloads.molecules(3, 520, 0), machine).build();
    Mapping mapping = topo.balance(problem);
    double first = Score.of(problem, mapping).hopBytes();

    for (int phase = 1; phase <= 12; phase++) {
      double[] speeds = random.doubles(machine.processors(), 0.9, 1.1).toArray();
      problem =
          timed(Workloads.molecules(3, 520, phase), machine)
              .speeds(speeds)
              .current(mapping)
              .build();
      Mapping next = topo.balance(problem);
      assertThat(Score.of(problem, next).imbalance()).isLessThan(1.03);
      assertThat(migrations(mapping, next)).isLessThan(mapping.size() / 3);
      mapping = next;
    }

    assertThat(Score.of(problem, mapping).hopBytes()).isLessThan(1.05 * first);
  }

  @Example
  void anUpheavalEndsAboutAsWellAsAFreshStart() {
    Machine machine = Machine.parse("torus:4x4x4", 1);
    Problem.Builder builder = timed(Workloads.molecules(3, 520, 0), machine);
    Mapping fresh = topo.balance(builder.build());
    double[] speeds = new Random(1).doubles(machine.processors(), 0, 4).map(Math::exp).toArray();
    Mapping skewed = topo.balance(builder.build().toBuilder().speeds(speeds).build());
    Problem problem = builder.current(skewed).build();

    assertThat(Score.of(problem, topo.balance(problem)).hopBytes())
        .isLessThanOrEqualTo(1.08 * Score.of(problem, fresh).hopBytes());
  }

  @Property(tries = 7)
  void aSwingBetweenBandsIsCutAcrossCleanly(@ForAll @IntRange(min = 2, max = 6) int workers) {
    Machine machine = Machine.local(workers);
    Problem problem = after(machine, List.of(bands(1.75), bands(0.25))).build();

    Mapping mapping = topo.balance(problem);

    assertBalancedUnder(machine, mapping, List.of(bands(1.75), bands(0.25)));
    // A border is a column, with two steps for each band where the columns do not divide evenly.
    assertThat(cutEdges(problem.graph(), mapping)).isLessThanOrEqualTo(workers * (SIDE + 4L));
  }

  @Example
  void mixturesOfTwoPatternsRevealThePatternsThemselves() {
    for (Machine machine : List.of(Machine.local(2), TORUS)) {
      Problem.Builder builder = after(machine, List.of(bands(1.15), bands(0.85), bands(1)));
      Mapping blocks = topo.balance(after(machine, List.of(bands(1))).build());

      Mapping mapping = topo.balance(builder.current(blocks).build());

      assertBalancedUnder(machine, mapping, List.of(bands(1.75), bands(0.25)));
      assertThat(topo.balance(builder.current(mapping).build())).isEqualTo(mapping);
    }
  }

  @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
  void noiseAndWarmUpAreNotTakenForPatterns(@ForAll long seed) {
    Random random = new Random(seed);
    Problem problem =
        after(
                Machine.local(2),
                List.of(
                    cell -> (cell < CELLS / 2 ? 6 : 2) * random.nextDouble(0.5, 1.5),
                    cell -> (cell < CELLS / 2 ? 1.25 : 1) * random.nextDouble(0.7, 1.3),
                    cell -> cell == 5 ? 20 : random.nextDouble(0.7, 1.3),
                    cell -> 1))
            .build();

    assertThat(topo.balance(problem)).isEqualTo(problem.current());
  }

  @Example
  void patternsThatCannotAllBeMetCostLittleTraffic() {
    Machine machine = Machine.parse("torus:6x6", 1);
    List<IntToDoubleFunction> spots = List.of(spot(1), spot(4), spot(7), spot(10));
    Problem forgetful = after(machine, spots.subList(3, 4)).build();

    Mapping mapping = topo.balance(after(machine, spots).build());

    assertThat(Score.of(forgetful, mapping).hopBytes())
        .isLessThan(1.2 * Score.of(forgetful, topo.balance(forgetful)).hopBytes());
  }

  @Property(tries = 60, seed = "3")
  void anyHistoryLeavesTheForecastAsBalancedAsNoneDoes(
      @ForAll(supplier = Problems.class) Problem plain) {
    Random random = new Random(plain.seed());
    LoadHistory history = LoadHistory.EMPTY;
    for (int phase = 0; phase < 3; phase++) {
      history =
          history.with(
              phase,
              plain.graph(),
              random.ints(plain.graph().chares(), 0, 2).asDoubleStream().toArray());
    }

    Mapping mapping = topo.balance(plain.toBuilder().history(history).build());

    plain.validate(mapping);
    if (Score.of(plain, topo.balance(plain)).imbalance() <= plain.imbalanceLimit()) {
      assertThat(Score.of(plain, mapping).imbalance()).isLessThan(plain.imbalanceLimit() + 1e-9);
    }
  }

  private static IntToDoubleFunction bands(double upperHalf) {
    return cell -> cell < CELLS / 2 ? upperHalf : 2 - upperHalf;
  }

  private static IntToDoubleFunction spot(int centre) {
    return cell -> Math.abs(cell % SIDE - centre) < 2 && Math.abs(cell / SIDE - centre) < 2 ? 4 : 1;
  }

  private static void assertBalancedUnder(
      Machine machine, Mapping mapping, List<IntToDoubleFunction> patterns) {
    for (IntToDoubleFunction pattern : patterns) {
      assertThat(Score.of(grid(pattern), machine, mapping).imbalance()).isLessThanOrEqualTo(1.05);
    }
  }

  /** A periodic grid in equal runs, after some phases. The last one's loads are the forecast. */
  private static Problem.Builder after(Machine machine, List<IntToDoubleFunction> phases) {
    LoadGraph graph = grid(phases.get(phases.size() - 1));
    LoadHistory history = LoadHistory.EMPTY;
    for (int phase = 0; phase < phases.size(); phase++) {
      history =
          history.with(
              phase, graph, IntStream.range(0, CELLS).mapToDouble(phases.get(phase)).toArray());
    }
    Problem.Builder builder = timed(graph, machine).history(history);
    return builder.current(builder.build().current());
  }

  private static Problem.Builder timed(LoadGraph graph, Machine machine) {
    return Problem.builder(graph, machine).timedLoads(true).effort(Effort.FAST);
  }

  private static LoadGraph grid(IntToDoubleFunction loads) {
    LoadGraph.Builder graph = LoadGraph.builder(CELLS);
    for (int cell = 0; cell < CELLS; cell++) {
      int x = cell % SIDE;
      int y = cell / SIDE;
      graph.load(cell, loads.applyAsDouble(cell)).coordinates(cell, x, y);
      graph.edge(cell, (x + 1) % SIDE + SIDE * y, 1, 1).edge(cell, (cell + SIDE) % CELLS, 1, 1);
    }
    return graph.build();
  }

  private static long cutEdges(LoadGraph graph, Mapping mapping) {
    return graph.edges().stream()
        .filter(edge -> mapping.processorOf(edge.from()) != mapping.processorOf(edge.to()))
        .count();
  }

  private static long migrations(Mapping from, Mapping to) {
    return IntStream.range(0, from.size())
        .filter(chare -> from.processorOf(chare) != to.processorOf(chare))
        .count();
  }
}
