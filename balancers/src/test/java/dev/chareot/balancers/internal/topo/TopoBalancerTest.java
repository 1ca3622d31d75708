package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.Workloads;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.balancers.internal.classic.RandomBalancer;
import dev.chareot.balancers.internal.topo.bisection.RecursiveBisection;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.machine.Machine;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TopoBalancerTest {
  private static final Machine SMALL_TORUS = Machine.parse("torus:4x4x4", 1);
  private static final int GRAINS = 520;

  private final TopoBalancer topo = new TopoBalancer();

  @Example
  void laysAScatteredStencilOutEvenlyAndNearlyAtItsBest() {
    Problem.Builder builder =
        Problem.builder(Workloads.stencil(16, false), Machine.parse("torus:8x8x8", 1));
    Problem problem = builder.current(new RandomBalancer().balance(builder.build())).build();
    Score score = score(problem, topo.balance(problem));

    assertThat(score.imbalance()).isEqualTo(1);
    assertThat(score.hopBytes()).isLessThan(0.11 * score(problem, problem.current()).hopBytes());
  }

  @Example
  void drawsAHubsNeighboursTowardsItWithinTheLimit() {
    int chares = 32_000;
    LoadGraph.Builder star = LoadGraph.builder(chares);
    for (int chare = 0; chare < chares; chare++) {
      star.load(chare, 1);
      if (chare > 0) {
        star.edge(0, chare, 1, 1);
      }
    }
    Problem problem = Problem.builder(star.build(), SMALL_TORUS).effort(Effort.FAST).build();
    Score score = score(problem, topo.balance(problem));

    // Spread evenly, they would be 3 hops away on average.
    assertThat(score.imbalance()).isLessThanOrEqualTo(1.05 + 1e-9);
    assertThat(score.hopsPerByte()).isLessThan(2.99);
  }

  @Example
  void coordinatesGiveAStencilItsBestMappingEvenInAHurry() {
    Problem problem =
        Problem.builder(Workloads.stencil(12, true), Machine.parse("torus:6x6x6", 1))
            .effort(Effort.FAST)
            .build();

    // In a block of 2x2x2 chares, half of all faces go next door.
    assertThat(score(problem, topo.balance(problem)).hopsPerByte()).isEqualTo(0.5);
  }

  @Example
  void cutsTheHopBytesOfMoleculesAndLeavesRoomForNoise() {
    Problem problem = molecules(0).build();
    Mapping mapping = topo.balance(problem);
    Score greedy = score(problem, new GreedyBalancer().balance(problem));

    assertThat(score(problem, mapping).hopBytes()).isLessThan(0.18 * greedy.hopBytes());
    assertThat(score(problem, mapping).imbalance()).isLessThan(1.025);
    assertThat(score(molecules(1).build(), mapping).imbalance()).isLessThan(1.07);
  }

  @Example
  void movesNothingForTheSameLoadsAndLittleForNoisyOnes() {
    Mapping first = topo.balance(molecules(0).build());
    Problem noisy = molecules(1).current(first).build();
    Mapping second = topo.balance(noisy);

    assertThat(topo.balance(molecules(0).current(first).build())).isEqualTo(first);
    assertThat(migrations(first, second)).isLessThan(first.size() / 10);
    assertThat(score(noisy, second).hopBytes()).isLessThan(1.06 * score(noisy, first).hopBytes());
  }

  @Example
  void balancesALocalMachineTightly() {
    LoadGraph graph = Workloads.molecules(3, GRAINS, 0);
    Problem problem =
        Problem.builder(graph, Machine.local(2))
            .current(Mapping.of(new int[graph.chares()]))
            .build();

    assertThat(score(problem, topo.balance(problem)).imbalance()).isLessThan(1.0051);
  }

  @Example
  void cutsFewEdgesBetweenTheCoresOfOneNode() {
    LoadGraph graph = Workloads.stencil(8, false);
    Mapping mapping = topo.balance(Problem.builder(graph, Machine.local(2)).build());

    // Two planes of 8x8 edges, each used in both directions.
    assertThat(graph.edges())
        .filteredOn(edge -> mapping.processorOf(edge.from()) != mapping.processorOf(edge.to()))
        .hasSize(2 * 64 * 2);
  }

  @Example
  void shortensTheBordersOfLargeParts() {
    Problem problem =
        Problem.builder(Meshes.scattered(6000, 1).build(), Machine.parse("switch:5", 1))
            .effort(Effort.FAST)
            .build();
    Score score = score(problem, topo.balance(problem));
    MappingModel model = MappingModel.of(problem, problem.machine(), 0);
    int[] bisected = RecursiveBisection.byTraffic(model, new SplittableRandom(1)).orElseThrow();

    assertThat(score.imbalance()).isLessThanOrEqualTo(1.05 + 1e-9);
    assertThat(score.hopBytes()).isLessThan(score(problem, Mapping.of(bisected)).hopBytes());
  }

  @Example
  void givesAQuickMappingOfMoleculesTheFullSearch() {
    Mapping quick = topo.balance(molecules(0).effort(Effort.FAST).build());
    Problem problem = molecules(0).current(quick).build();

    assertThat(score(problem, topo.balance(problem)).hopBytes())
        .isLessThan(1.04 * score(problem, topo.balance(molecules(0).build())).hopBytes());
  }

  @Example
  void keepsAFewCharesCloseButOnProcessorsOfTheirOwn() {
    Problem problem = Problem.builder(chain(8).build(), Machine.parse("torus:32x32x32", 1)).build();
    Mapping mapping = topo.balance(problem);

    assertThat(mapping.toArray()).doesNotHaveDuplicates();
    assertThat(score(problem, mapping).hopsPerByte()).isEqualTo(1);
  }

  @Example
  void givesAHeavyChareAProcessorToItself() {
    Problem problem = Problem.builder(chain(400).load(200, 100).build(), SMALL_TORUS).build();
    Mapping mapping = topo.balance(problem);

    assertThat(mapping.toArray()).containsOnlyOnce(mapping.processorOf(200));
  }

  @Example
  void laysAChainBetweenItsPinnedEnds() {
    Problem problem =
        Problem.builder(chain(8).pin(0).pin(7).build(), Machine.parse("mesh:4", 1))
            .current(Mapping.of(3, 0, 1, 3, 0, 2, 2, 0))
            .build();

    assertThat(topo.balance(problem)).isEqualTo(Mapping.of(3, 3, 2, 2, 1, 1, 0, 0));
  }

  @Property(tries = 200, seed = "1")
  void meetsTheLimitWheneverGreedyDoes(@ForAll(supplier = Problems.class) Problem problem) {
    Mapping mapping = topo.balance(problem);
    problem.validate(mapping);

    if (score(problem, new GreedyBalancer().balance(problem)).imbalance() <= 1.05) {
      assertThat(score(problem, mapping).imbalance()).isLessThanOrEqualTo(1.05 + 1e-9);
    }
  }

  @Example
  void givesFastProcessorsMoreAndBusyOnesLess() {
    Problem problem =
        Problem.builder(chain(700).build(), Machine.parse("mesh:4", 1))
            .speeds(1, 4, 2, 1)
            .backgrounds(0, 0, 100, 0)
            .build();

    assertThat(Score.of(problem, topo.balance(problem)).imbalance()).isLessThanOrEqualTo(1.05);
  }

  @Property(tries = 20, seed = "1")
  void givesTheFastestProcessorToTheHeaviestOfTheCharesThatFitNone(@ForAll long seed) {
    Problem problem =
        Problem.builder(
                chain(20).load(3, 900).load(9, 300).load(15, 500).build(),
                Machine.parse("mesh:16", 1))
            .speeds(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1.5, 1.2, 2)
            .effort(Effort.FAST)
            .seed(seed)
            .build();

    assertThat(topo.balance(problem).processorOf(3)).isEqualTo(15);
  }

  @Example
  void timedLoadsGetMostOfTheLimitAsHeadroom() {
    Problem.Builder problem =
        Problem.builder(Meshes.scattered(3000, 1).build(), SMALL_TORUS)
            .imbalanceLimit(1.4)
            .effort(Effort.FAST);

    assertThat(topo.balance(problem.timedLoads(true).build().toBuilder().build()))
        .isEqualTo(
            topo.balance(problem.timedLoads(false).options(Map.of("headroom", "0.8")).build()));
  }

  @Example
  void spreadsCharesThatAreTooCoarseForTheLimitAsEvenlyAsTheyGo() {
    Problem problem = Problem.builder(chain(70).build(), SMALL_TORUS).build();

    assertThat(score(problem, topo.balance(problem)).imbalance())
        .isCloseTo(2 * 64 / 70.0, within(1e-9));
  }

  @Property
  void keepsTrafficCloseOnEveryTopology(@ForAll("topologies") String spec) {
    Problem problem =
        Problem.builder(Workloads.stencil(10, false), Machine.parse(spec, 1))
            .effort(Effort.FAST)
            .build();
    Score score = score(problem, topo.balance(problem));
    Score greedy = score(problem, new GreedyBalancer().balance(problem));

    assertThat(score.imbalance()).isLessThanOrEqualTo(1.05);
    assertThat(score.hopBytes()).isLessThan(0.45 * greedy.hopBytes());
  }

  @Provide
  Arbitrary<String> topologies() {
    return Arbitraries.of(
        "rings:4x3", "switch:5", "clos:40", "fat-tree:40", "xt3:30", "dragonfly:72");
  }

  @Example
  void remapsOnATorusWithAHoleAsWellAsItMapsAfresh() {
    Machine holed = SMALL_TORUS.restrictedTo(IntStream.range(0, 64).filter(n -> n != 21).toArray());
    Problem.Builder builder =
        Problem.builder(Workloads.stencil(12, true), holed).effort(Effort.FAST);
    Problem fresh = builder.build();
    Problem scattered = builder.current(new RandomBalancer().balance(fresh)).build();

    assertThat(score(scattered, topo.balance(scattered)).hopBytes())
        .isLessThan(1.05 * score(fresh, topo.balance(fresh)).hopBytes());
  }

  @Example
  void givesTheSameMappingOnAnyNumberOfThreads() {
    Problem.Builder problem =
        Problem.builder(Meshes.scattered(900, 1).build(), Machine.parse("torus:2x2", 1));

    assertThat(topo.balance(problem.threads(3).build()))
        .isEqualTo(topo.balance(problem.threads(1).build()));
  }

  @Example
  void headroomKeepsPartOfTheLimitUnspent() {
    Problem problem =
        Problem.builder(Meshes.scattered(3000, 1).build(), SMALL_TORUS)
            .imbalanceLimit(1.4)
            .options(Map.of("headroom", "0.75"))
            .effort(Effort.FAST)
            .build();

    assertThat(score(problem, topo.balance(problem)).imbalance()).isBetween(1.05, 1.1);
  }

  private static Problem.Builder molecules(long phase) {
    return Problem.builder(Workloads.molecules(3, GRAINS, phase), SMALL_TORUS)
        .options(Map.of("headroom", "0.8"));
  }

  private static LoadGraph.Builder chain(int chares) {
    LoadGraph.Builder graph = LoadGraph.builder(chares).load(0, 1);
    for (int chare = 1; chare < chares; chare++) {
      graph.load(chare, 1).edge(chare - 1, chare, 100, 1);
    }
    return graph;
  }

  private static Score score(Problem problem, Mapping mapping) {
    return Score.of(problem.graph(), problem.machine(), mapping);
  }

  private static long migrations(Mapping from, Mapping to) {
    return IntStream.range(0, from.size())
        .filter(chare -> from.processorOf(chare) != to.processorOf(chare))
        .count();
  }
}
