package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.Workloads;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.machine.Machine;
import dev.chareot.machine.MeasuredCluster;
import dev.chareot.machine.MeasuredCluster.Jvm;
import dev.chareot.machine.MeasuredCluster.Link;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class JvmCrossingsTest {
  private static final Machine TORUS = Machine.parse("torus:4x4x4", 1);
  private static final Link LINK = new Link(1e-4, 1e9);
  private static final double WITHIN_HOST = 2;
  private static final double BETWEEN_HOSTS = 200;

  /**
   * Halving this ring of slabs cuts two planes of 16 edges, each of which sends a byte each way.
   */
  private static final LoadGraph BAR =
      new Stencil(new int[] {16, 4, 4}, true, Stencil.Reach.AXES).graph();

  private static final double LEAST_CUT_OF_BAR = 2 * 16 * 2;

  private final TopoBalancer topo = new TopoBalancer();

  @Property(tries = 36, seed = "1")
  void sendsTheLeastBetweenHostsWhateverTheOrderOfTheirJvms(
      @ForAll("hosts") String hosts,
      @ForAll @IntRange(min = 1, max = 2) int workers,
      @ForAll boolean withCosts,
      @ForAll long seed) {
    int[] scattered = new Random(seed).ints(BAR.chares(), 0, hosts.length() * workers).toArray();
    Problem problem =
        cluster(BAR, hosts, workers).current(Mapping.of(scattered)).seed(seed).build();
    Problem.Builder told = problem.toBuilder();
    if (!withCosts) {
      told.jvms(new int[problem.machine().processors()], new double[1][1]);
    }
    Mapping mapping = topo.balance(told.build());

    assertThat(bytesCrossing(problem, mapping, BETWEEN_HOSTS)).isEqualTo(LEAST_CUT_OF_BAR);
    assertThat(Score.of(problem, mapping).imbalance()).isLessThanOrEqualTo(1.05);
  }

  @Provide
  Arbitrary<String> hosts() {
    return Arbitraries.of("aabb", "abab", "abba");
  }

  @Property
  void turnsAStencilsWaistToTheBorderBetweenTwoJvms(
      @ForAll @IntRange(max = 2) int axis, @ForAll boolean alternating, @ForAll boolean remapped) {
    int[] jvms = new int[TORUS.processors()];
    Arrays.setAll(
        jvms, p -> TORUS.grid().orElseThrow().coordinate(p, axis) / (alternating ? 1 : 2) % 2);
    Problem.Builder builder =
        Problem.builder(BAR, TORUS)
            .jvms(jvms, new double[][] {{0, 20}, {20, 0}})
            .effort(Effort.FAST);
    Problem problem =
        remapped ? builder.current(builder.build().current()).build() : builder.build();

    assertThat(bytesCrossing(problem, topo.balance(problem), 20)).isEqualTo(LEAST_CUT_OF_BAR);
  }

  @Example
  void theFirstPlanCutsMoleculesAsWellAsANewMapping() {
    Problem.Builder builder = cluster(Workloads.molecules(3, 520, 0), "aa", 1);
    Problem fresh = builder.build();
    Problem placed = builder.current(fresh.current()).build();

    assertThat(Score.of(placed, topo.balance(placed)).hopBytes())
        .isLessThan(1.08 * Score.of(fresh, topo.balance(fresh)).hopBytes());
  }

  @Property(tries = 40, seed = "1")
  void crossingsThatCostNothingChangeNothing(@ForAll(supplier = Problems.class) Problem problem) {
    int[] jvms = IntStream.range(0, problem.machine().processors()).map(p -> p % 2).toArray();

    assertThat(topo.balance(problem.toBuilder().jvms(jvms, new double[2][2]).build()))
        .isEqualTo(topo.balance(problem));
  }

  @Property(tries = 100, seed = "2")
  void meetsTheLimitOnAnyJvmsWheneverGreedyDoes(
      @ForAll(supplier = Problems.class) Problem plain, @ForAll Random random) {
    Problem problem = Problems.onRandomJvms(plain, random);
    Mapping mapping = topo.balance(problem);
    problem.validate(mapping);

    if (Score.of(problem, new GreedyBalancer().balance(problem)).imbalance() <= 1.05) {
      assertThat(Score.of(problem, mapping).imbalance()).isLessThanOrEqualTo(1.05 + 1e-9);
    }
  }

  @Example
  void keepsNeighboursTogetherWithinAJvmOfSeveralNodes() {
    Machine uneven =
        Machine.cluster(
            new MeasuredCluster(List.of(new Jvm("a", 3), new Jvm("a", 1)), LINK, Map.of()));
    Mapping mapping = topo.balance(Problem.builder(BAR, uneven).effort(Effort.FAST).build());

    assertThat(BAR.edges())
        .filteredOn(edge -> mapping.processorOf(edge.from()) != mapping.processorOf(edge.to()))
        .hasSize(4 * 16 * 2);
  }

  @Property(tries = 20, seed = "3")
  void costsByHostMapAsTheirTableDoes(@ForAll("hosts") String hosts, @ForAll long seed) {
    Problem byPair = cluster(BAR, hosts, 2).seed(seed).build();
    int[] jvms = IntStream.range(0, 2 * hosts.length()).map(p -> p / 2).toArray();
    Problem byHost =
        byPair.toBuilder().jvms(jvms, hosts.chars().toArray(), WITHIN_HOST, BETWEEN_HOSTS).build();

    assertThat(topo.balance(byHost)).isEqualTo(topo.balance(byPair));
  }

  @Example
  void manyJvmsAreRankedByTheirHostsAsTheirPairsWouldRankThem() {
    String hosts = "ab".repeat(160);
    LoadGraph ring = new Stencil(new int[] {4 * hosts.length()}, true, Stencil.Reach.AXES).graph();
    Problem byPair = cluster(ring, hosts, 1).build();
    int[] jvms = IntStream.range(0, hosts.length()).toArray();
    Problem byHost =
        byPair.toBuilder().jvms(jvms, hosts.chars().toArray(), WITHIN_HOST, BETWEEN_HOSTS).build();
    Mapping mapping = topo.balance(byHost);

    assertThat(mapping).isEqualTo(topo.balance(byPair));
    assertThat(bytesCrossing(byHost, mapping, BETWEEN_HOSTS)).isLessThan(0.1 * ring.edges().size());
  }

  /** A JVM for each letter, which names its host. */
  private static Problem.Builder cluster(LoadGraph graph, String hosts, int workers) {
    List<Jvm> jvms =
        hosts.chars().mapToObj(host -> new Jvm(Character.toString(host), workers)).toList();
    Map<String, Link> uplinks = hosts.contains("b") ? Map.of("a", LINK, "b", LINK) : Map.of();
    double[][] costs = new double[jvms.size()][jvms.size()];
    for (int from = 0; from < costs.length; from++) {
      char host = hosts.charAt(from);
      Arrays.setAll(costs[from], to -> hosts.charAt(to) == host ? WITHIN_HOST : BETWEEN_HOSTS);
    }
    return Problem.builder(graph, Machine.cluster(new MeasuredCluster(jvms, LINK, uplinks)))
        .jvms(IntStream.range(0, jvms.size() * workers).map(p -> p / workers).toArray(), costs)
        .effort(Effort.FAST);
  }

  private static double bytesCrossing(Problem problem, Mapping mapping, double cost) {
    return problem.graph().edges().stream()
        .filter(
            e ->
                problem.crossingCost(mapping.processorOf(e.from()), mapping.processorOf(e.to()))
                    == cost)
        .mapToDouble(Edge::bytes)
        .sum();
  }
}
