package dev.chareot.balancers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.machine.Machine;
import dev.chareot.machine.MeasuredCluster;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LowerBoundTest {
  private static final List<Machine> MACHINES =
      List.of(
          Machine.parse("torus:4", 1),
          Machine.parse("mesh:5", 1),
          Machine.parse("mesh:2x2", 1),
          Machine.parse("mesh:2", 2),
          Machine.parse("rings:4", 1),
          Machine.parse("switch:3", 1),
          unevenCluster());

  /** Its first node is the worst placed, and two others are 0 hops apart. */
  private static Machine unevenCluster() {
    MeasuredCluster.Link link = new MeasuredCluster.Link(1e-4, 1e8);
    return Machine.cluster(
        new MeasuredCluster(
            List.of(
                new MeasuredCluster.Jvm("a", 1),
                new MeasuredCluster.Jvm("b", 2),
                new MeasuredCluster.Jvm("b", 1)),
            link,
            Map.of("a", link, "b", link)));
  }

  @Property(tries = 150, seed = "5")
  void noMappingAtAllBeatsTheBound(
      @ForAll @IntRange(min = 1, max = 6) int chares, @ForAll long seed) {
    Random random = new Random(seed);
    Machine machine = MACHINES.get(random.nextInt(MACHINES.size()));
    LoadGraph graph = randomGraph(chares, random);
    Problem problem =
        Problem.builder(graph, machine).imbalanceLimit(1 + random.nextDouble()).build();
    LowerBound bound = LowerBound.of(problem);

    int[] processors = new int[chares];
    do {
      Score score = Score.of(graph, machine, Mapping.of(processors));
      assertThat(score.imbalance()).isGreaterThanOrEqualTo(bound.imbalance() - 1e-12);
      if (score.imbalance() <= bound.withinImbalance()) {
        assertThat(score.hopBytes()).isGreaterThanOrEqualTo(bound.hopBytes() - 1e-9);
      }
    } while (advance(processors, machine.processors()));
  }

  @ParameterizedTest
  @CsvSource({"8, 8, 1.0", "16, 8, 0.8", "16, 4, 0.6"})
  void onAPeriodicGridItIsCloseBelowTheMappingByHand(int side, int machineSide, double leastShare) {
    LoadGraph.Builder grid = LoadGraph.builder(side * side);
    for (int cell = 0; cell < side * side; cell++) {
      grid.load(cell, 1)
          .edge(cell, cell - cell % side + (cell + 1) % side, 1, 1)
          .edge(cell, (cell + side) % (side * side), 1, 1);
    }
    Machine machine = Machine.parse("torus:" + machineSide + "x" + machineSide, 1);
    double byHand = 2.0 * side * machineSide;

    assertThat(
            LowerBound.of(Problem.builder(grid.build(), machine).effort(Effort.FAST).build())
                .hopBytes())
        .isBetween(leastShare * byHand, byHand);
  }

  @ParameterizedTest
  @CsvSource({"9 1 2, 1.5", "2.5 2.5 2.5, 1.3333", "2 2 2 2 2 4, 1.1429", "0 0, 1"})
  void imbalanceIsBoundedByHeavyCrowdedOrIndivisibleLoads(String loads, double expected) {
    double[] values = Stream.of(loads.split(" ")).mapToDouble(Double::parseDouble).toArray();
    LoadGraph.Builder graph = LoadGraph.builder(values.length);
    IntStream.range(0, values.length).forEach(chare -> graph.load(chare, values[chare]));

    assertThat(LowerBound.imbalanceOf(Problem.builder(graph.build(), Machine.local(2)).build()))
        .isCloseTo(expected, within(1e-4));
  }

  @Test
  void pinnedLoadBoundsTheImbalance() {
    LoadGraph graph = LoadGraph.builder(2).load(0, 1).load(1, 1).pin(0).pin(1).build();

    assertThat(
            LowerBound.imbalanceOf(
                Problem.builder(graph, Machine.local(2)).current(Mapping.of(1, 1)).build()))
        .isEqualTo(2);
  }

  @Test
  void refusesProcessorsThatDifferInSpeedOrHaveBackgroundLoad() {
    LoadGraph graph = LoadGraph.builder(2).load(0, 3).load(1, 1).build();
    Problem uneven = Problem.builder(graph, Machine.local(2)).speeds(3, 1).build();
    Problem busy = Problem.builder(graph, Machine.local(2)).backgrounds(0, 2).build();

    assertThatIllegalArgumentException().isThrownBy(() -> LowerBound.of(uneven));
    assertThatIllegalArgumentException().isThrownBy(() -> LowerBound.imbalanceOf(busy));
  }

  private static LoadGraph randomGraph(int chares, Random random) {
    LoadGraph.Builder graph = LoadGraph.builder(chares);
    int kind = random.nextInt(3);
    for (int chare = 0; chare < chares; chare++) {
      graph.load(chare, kind == 0 ? 1 : kind == 1 ? random.nextInt(4) : random.nextDouble());
      graph.edge(chare, random.nextInt(chares), random.nextInt(9), 1);
      graph.edge(random.nextInt(chares), chare, random.nextInt(9), 1);
    }
    return graph.multicast(0, random.ints(4, 0, chares).toArray(), random.nextInt(20), 1).build();
  }

  private static boolean advance(int[] digits, int base) {
    for (int at = 0; at < digits.length; at++) {
      digits[at] = (digits[at] + 1) % base;
      if (digits[at] != 0) {
        return true;
      }
    }
    return false;
  }
}
