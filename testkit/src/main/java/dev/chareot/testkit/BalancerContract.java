package dev.chareot.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/**
 * What every strategy must do, as JUnit tests. It checks that mappings are valid and repeatable,
 * and not that they are good.
 *
 * <pre>{@code
 * class MyBalancerTest extends BalancerContract {
 *   protected Balancer balancer() {
 *     return new MyBalancer();
 *   }
 * }
 * }</pre>
 */
public abstract class BalancerContract {
  private static final int CHARES = 120;
  private static final Machine TORUS = Machine.parse("torus:4x3x2", 1);

  /** For subclasses. */
  protected BalancerContract() {}

  /** A new instance of the strategy under test. */
  protected abstract Balancer balancer();

  @Test
  void hasANameAndADescriptionFitForTheCommandLine() {
    assertThat(balancer().name()).matches("[A-Za-z0-9][A-Za-z0-9._+-]*");
    assertThat(balancer().description()).isNotBlank().doesNotContain("\n");
  }

  @Test
  void mapsOnMachinesOfEveryShape() {
    for (Machine machine :
        List.of(
            Machine.local(1),
            Machine.local(3),
            Machine.parse("torus:7", 1),
            Machine.parse("mesh:5x1x3", 1),
            Machine.parse("torus:2x2x2x2", 3),
            Machine.parse("rings:4x3", 1),
            Machine.parse("switch:5", 2),
            Machine.parse("myrinet:40", 1),
            Machine.parse("xt3:30", 1))) {
      assertMaps(scattered(ring(CHARES), machine));
    }
  }

  @Test
  void mapsAtEveryEffort() {
    for (Effort effort : Effort.values()) {
      assertMaps(scattered(ring(12), Machine.parse("mesh:2x2", 1)).effort(effort));
    }
  }

  @Test
  void leavesPinnedCharesWhereTheyAre() {
    LoadGraph.Builder graph = ring(CHARES);
    for (int chare = 0; chare < CHARES; chare += 3) {
      graph.pin(chare);
    }
    assertMaps(scattered(graph, TORUS));
  }

  @Test
  void leavesPinnedCharesEvenOnAnOverloadedProcessor() {
    LoadGraph.Builder graph = ring(CHARES);
    for (int chare = 0; chare < CHARES; chare++) {
      graph.pin(chare);
    }
    assertMaps(scattered(graph, TORUS).current(Mapping.of(new int[CHARES])));
  }

  @Test
  void givesTheSameMappingForTheSameSeed() {
    Problem problem = scattered(ring(CHARES), TORUS).seed(42).build();
    Balancer used = balancer();
    Mapping first = used.balance(problem);

    assertThat(used.balance(problem)).as("the same instance, again").isEqualTo(first);
    assertThat(balancer().balance(problem)).as("a new instance").isEqualTo(first);
  }

  @Test
  void mapsAnEmptyGraph() {
    assertMaps(scattered(LoadGraph.builder(0), TORUS));
  }

  @Test
  void mapsCharesWithNoLoadAndNoTraffic() {
    assertMaps(scattered(LoadGraph.builder(CHARES), TORUS));
  }

  @Test
  void mapsADisconnectedGraph() {
    LoadGraph.Builder graph = LoadGraph.builder(CHARES);
    for (int chare = 0; chare < CHARES; chare += 3) {
      graph.load(chare, 1).load(chare + 1, 2).load(chare + 2, 3).edge(chare, chare + 1, 100, 1);
    }
    assertMaps(scattered(graph, TORUS));
  }

  @Test
  void mapsFewerCharesThanProcessors() {
    assertMaps(scattered(ring(1), TORUS));
    assertMaps(scattered(ring(5), TORUS));
  }

  @Test
  void mapsAChareHeavierThanAllOthersTogether() {
    assertMaps(scattered(ring(CHARES).load(7, 1e6), TORUS));
  }

  @Test
  void mapsMulticastsAndSelfEdges() {
    LoadGraph.Builder graph = ring(CHARES).edge(3, 3, 500, 2);
    graph.multicast(0, new int[] {0, 10, 20, 30}, 1000, 800);
    graph.multicast(5, new int[] {10, 11}, 1000, 0);
    graph.multicast(9, new int[0], 1000, 800);
    assertMaps(scattered(graph, TORUS));
  }

  @Test
  void mapsWhenOnlySomeCharesHaveCoordinates() {
    LoadGraph.Builder graph = ring(CHARES);
    for (int chare = 0; chare < CHARES; chare += 4) {
      graph.coordinates(chare, Math.cos(chare), Math.sin(chare));
    }
    assertMaps(scattered(graph, TORUS));
  }

  @Test
  void mapsOnProcessorsOfUnequalSpeedWithBackgroundLoad() {
    SplittableRandom random = new SplittableRandom(3);
    double[] speeds = random.doubles(TORUS.processors(), 0.1, 10).toArray();
    double[] backgrounds = random.doubles(TORUS.processors(), 0, 20).toArray();
    assertMaps(scattered(ring(CHARES), TORUS).speeds(speeds).backgrounds(backgrounds));
    assertMaps(scattered(LoadGraph.builder(CHARES), TORUS).backgrounds(backgrounds));
    backgrounds[0] = 1e6;
    assertMaps(scattered(ring(CHARES), TORUS).backgrounds(backgrounds));
  }

  @Test
  void mapsCharesThatAreNotPlacedYet() {
    assertMaps(Problem.builder(ring(CHARES).pin(CHARES / 2).build(), TORUS));
  }

  @Test
  void mapsWithRecentLoadsThatLackSomeChares() {
    LoadGraph graph = ring(CHARES).build();
    SplittableRandom random = new SplittableRandom(4);
    LoadHistory history =
        LoadHistory.EMPTY
            .with(10, ring(CHARES / 2).build(), random.doubles(CHARES / 2, 0, 9).toArray())
            .with(20, graph, new double[CHARES])
            .with(30, graph, random.doubles(CHARES, 1, 5).toArray());
    assertMaps(
        scattered(ring(CHARES), TORUS).step(30).history(history).timedLoads(true).threads(1));
  }

  @Test
  void mapsUnderALimitThatCannotBeMet() {
    assertMaps(scattered(ring(CHARES), TORUS).imbalanceLimit(1));
  }

  @Test
  void answersWhenTimeHasAlreadyRunOut() {
    assertMaps(scattered(ring(CHARES), TORUS).timeLimit(Duration.ZERO));
  }

  private void assertMaps(Problem.Builder builder) {
    Problem problem = builder.build();
    assertThatCode(() -> problem.validate(balancer().balance(problem)))
        .as("mapping %d chares on %s", problem.graph().chares(), problem.machine())
        .doesNotThrowAnyException();
  }

  private static LoadGraph.Builder ring(int chares) {
    SplittableRandom random = new SplittableRandom(1);
    LoadGraph.Builder graph = LoadGraph.builder(chares);
    for (int chare = 0; chare < chares; chare++) {
      graph.load(chare, random.nextDouble(1, 5));
      graph.edge(chare, (chare + 1) % chares, random.nextInt(1, 1000), 1);
    }
    return graph;
  }

  private static Problem.Builder scattered(LoadGraph.Builder builder, Machine machine) {
    LoadGraph graph = builder.build();
    int[] current = new SplittableRandom(2).ints(graph.chares(), 0, machine.processors()).toArray();
    return Problem.builder(graph, machine).current(Mapping.of(current));
  }
}
