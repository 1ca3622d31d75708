package dev.chareot.runtime.internal.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Edge;
import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.Traffic;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphHierarchyTest {
  private static final Balancer TOPO = Balancers.named("topo", Balancer.class.getClassLoader());
  private static final int CLUSTERS_PER_PROCESSOR = 16;

  @Test
  void anyGraphIsCoarsenedToSizeAndKeepsItsLoadAndItsPins() {
    for (long seed = 1; seed <= 60; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Problem problem = randomProblem(random);
      int processors = problem.machine().processors();
      boolean withinProcessors = random.nextBoolean();
      InLevels levels = new InLevels(problem);
      Mapping mapping =
          levels.map(TOPO, CLUSTERS_PER_PROCESSOR * processors, withinProcessors, Optional.empty());

      problem.validate(mapping);
      CoarseGraph coarse = levels.posed.get(0);
      LoadGraph graph = coarse.graph();
      assertThat(
              IntStream.range(0, graph.chares()).filter(vertex -> !graph.isPinned(vertex)).count())
          .as("seed %d", seed)
          .isLessThanOrEqualTo((long) CLUSTERS_PER_PROCESSOR * processors);
      assertThat(graph.edges())
          .hasSizeLessThanOrEqualTo(CoarseGraph.MOST_EDGES_PER_VERTEX * graph.chares());
      assertThat(graph.totalLoad()).isEqualTo(problem.graph().totalLoad());
      assertThat(Score.of(problem, mapping).imbalance())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(1.05);
      if (withinProcessors) {
        assertThat(Score.of(graph, problem.machine(), coarse.current()).imbalance())
            .isEqualTo(Score.of(problem.graph(), problem.machine(), problem.current()).imbalance());
      }
    }
  }

  /** A mesh, hubs, a star or no traffic at all, with uneven loads, speeds and a few pins. */
  private static Problem randomProblem(SplittableRandom random) {
    int processors = 2 + random.nextInt(6);
    int chares = processors * (200 + random.nextInt(200));
    int[][] targets =
        switch (random.nextInt(4)) {
          case 0 -> Traffic.mesh(chares, 2, random.nextLong()).targets();
          case 1 -> Traffic.powerLaw(chares, random.nextLong()).targets();
          case 2 -> new int[chares][1];
          default -> new int[chares][0];
        };
    LoadGraph.Builder graph = LoadGraph.builder(chares);
    for (int chare = 0; chare < chares; chare++) {
      graph.load(chare, random.nextInt(4));
      if (random.nextInt(100) == 0) {
        graph.pin(chare);
      }
      for (int target : targets[chare]) {
        graph.edge(chare, target, 1 + random.nextInt(100), 1);
      }
    }
    return Problem.builder(graph.build(), Machine.parse("torus:" + processors, 1))
        .current(Mapping.of(random.ints(chares, 0, processors).toArray()))
        .speeds(random.doubles(processors, 0.5, 1).toArray())
        .effort(Effort.FAST)
        .seed(random.nextLong())
        .build();
  }

  @Test
  void aClusterThatIsSpreadEvenlyIsShownOnAnyOfItsProcessorsAlike() {
    int[] shown = new int[4];
    for (long first = 0; first < 4_000; first += shown.length) {
      long name = first;
      shown[
          Vertex.of(
                  IntStream.range(0, shown.length)
                      .mapToObj(at -> new Vertex(name + at, 1, 1, at, false, new double[0]))
                      .toList())
              .processor()]++;
    }

    assertThat(Arrays.stream(shown)).allMatch(clusters -> clusters > 200 && clusters < 300);
  }

  @Test
  void anEdgeThatOnlyOneEndBringsHasAllItsBytes() {
    int chares = 3 * CoarseGraph.MOST_EDGES_PER_VERTEX;
    LoadGraph star = Traffic.star(chares).graph(chare -> 1, 10);
    InLevels levels =
        new InLevels(
            Problem.builder(star, Machine.parse("torus:2", 1))
                .current(Mapping.of(IntStream.range(0, chares).map(chare -> chare % 2).toArray()))
                .build());
    levels.map(Problem::current, chares, true, Optional.empty());

    assertThat(levels.posed.get(0).graph().edges().stream().mapToDouble(Edge::bytes).sum())
        .isEqualTo(10.0 * (chares - 1));
  }

  @Test
  void aProcessorThatOnlySeemedEmptyIsFilled() {
    Machine machine = Machine.parse("torus:8", 1);
    int[] scattered =
        IntStream.range(0, 4_000)
            .map(chare -> chare % 8 == 7 && chare % 64 != 7 ? chare / 8 % 7 : chare % 8)
            .toArray();
    Problem problem =
        Problem.builder(Traffic.mesh(scattered.length, 2, 1).graph(chare -> 1, 8), machine)
            .current(Mapping.of(scattered))
            .build();
    InLevels levels = new InLevels(problem);
    Mapping mapping = levels.map(Problem::current, 32, false, Optional.empty());

    assertThat(levels.posed.get(0).current().toArray()).doesNotContain(7);
    assertThat(Score.of(problem, mapping).imbalance()).isLessThanOrEqualTo(1.05);
  }

  @Test
  void aStencilThatHasNoEqualBlocksIsMappedNearlyAsWell() {
    Traffic stencil = Traffic.stencil(false, 19, 21, 17);
    requireNearCentral(stencil, chare -> 1, Optional.of(stencil.shape()));
  }

  @Test
  void tilesAreGivenUpWhereOneWouldHoldAHotSpot() {
    Traffic stencil = Traffic.stencil(true, 96, 96);
    requireNearCentral(
        stencil, chare -> chare % 96 < 6 && chare / 96 < 6 ? 100 : 1, Optional.of(stencil.shape()));
  }

  private static void requireNearCentral(
      Traffic traffic, IntToDoubleFunction load, Optional<Shape> grid) {
    Machine machine = Machine.parse("torus:4x2", 1);
    int[] scattered =
        new SplittableRandom(1).ints(traffic.shape().size(), 0, machine.processors()).toArray();
    Problem problem =
        Problem.builder(traffic.graph(load, 8), machine)
            .current(Mapping.of(scattered))
            .threads(1)
            .build();
    Score inLevels =
        Score.of(
            problem,
            new InLevels(problem)
                .map(TOPO, CLUSTERS_PER_PROCESSOR * machine.processors(), false, grid));

    assertThat(inLevels.imbalance()).isLessThanOrEqualTo(1.05);
    assertThat(inLevels.hopBytes())
        .isLessThanOrEqualTo(1.15 * Score.of(problem, TOPO.balance(problem)).hopBytes());
  }
}
