package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.coordination.StepBarrier;
import dev.chareot.runtime.internal.exchange.ExchangeNode;
import dev.chareot.runtime.internal.migration.Migrator;
import dev.chareot.runtime.internal.migration.MoveWindow;
import dev.chareot.runtime.internal.simulation.FrameCounter;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.SpanningTree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Counts what one balancing in levels costs, with 1,000 chares for each simulated JVM, and holds
 * its mapping against that of a central {@code topo}. Set {@code chareot.levels.jvms} to several
 * counts, such as {@code 128,1024}, and {@code chareot.levels.cases} to a pattern for some of the
 * cases.
 */
class LevelsScaleTest {
  private static final int CHARES_PER_JVM = 1_000;
  private static final int SIDE = 10;
  private static final String CASES = System.getProperty("chareot.levels.cases", ".*");

  /** Over the whole run, which has one balancing point and ends two phases. */
  private static final int TREE_FRAMES_PER_DOUBLING = 40;

  /** A superstep takes up to three frames for each doubling, and a plan up to 400 supersteps. */
  private static final int EXCHANGE_FRAMES_PER_DOUBLING = 1_200;

  private final Balancer topo = Rig.strategy("topo");

  private enum Kind {
    /** Requests, orders, confirmations and figures along the spanning tree. */
    TREE,
    /** Arrivals at barriers and reports of progress, which go up the tree. */
    BARRIER,
    /** The supersteps in which the JVMs score phases and plan. */
    EXCHANGE,
    /** Chares, and their destinations' confirmations to their origins. */
    MOVE
  }

  /**
   * The frames that each JVM has sent or received, by kind, and the bytes of the tree and of
   * supersteps that have reached it.
   */
  private static final class Frames implements FrameCounter {
    final Map<Kind, long[]> handled = new EnumMap<>(Kind.class);
    final long[] bytesIn;

    Frames(int jvms) {
      Stream.of(Kind.values()).forEach(kind -> handled.put(kind, new long[jvms]));
      bytesIn = new long[jvms];
    }

    @Override
    public void crossed(int fromJvm, int toJvm, List<Envelope<?>> envelopes, int bytes) {
      for (Kind kind : Kind.values()) {
        if (envelopes.stream().anyMatch(envelope -> isOf(kind, envelope))) {
          handled.get(kind)[fromJvm]++;
          handled.get(kind)[toJvm]++;
          bytesIn[toJvm] += kind == Kind.TREE || kind == Kind.EXCHANGE ? bytes : 0;
        }
      }
    }

    /** The waves that look for quiescence go along the tree too, but are not counted envelopes. */
    private static boolean isOf(Kind kind, Envelope<?> envelope) {
      Class<?> protocol = envelope.protocol();
      return switch (kind) {
        case TREE -> protocol == SpanningTree.class && envelope.counted();
        case BARRIER -> protocol == StepBarrier.class;
        case EXCHANGE -> protocol == ExchangeNode.class;
        case MOVE -> protocol == Migrator.class || protocol == MoveWindow.class;
      };
    }

    long most(Kind kind) {
      return Arrays.stream(handled.get(kind)).max().orElseThrow();
    }

    long bytesTo(int jvm) {
      return bytesIn[jvm];
    }
  }

  private record LeaderCounts(int jvms, int vertices, int edges, long bytes) {}

  @ParameterizedTest
  @CsvSource({
    "stencil,BLOCK",
    "stencil,RANDOM",
    "mesh,BLOCK",
    "mesh,RANDOM",
    "hubs,RANDOM",
    "star,RANDOM"
  })
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void theLeaderHoldsLittleAndTheMappingIsNearlyAsGood(String graph, Placement placement) {
    assumeTrue((graph + " " + placement).matches("(?i)" + CASES));
    LeaderCounts before = null;
    for (String jvms : System.getProperty("chareot.levels.jvms", "16").split(",", -1)) {
      LeaderCounts counts = run(graph, placement, Integer.parseInt(jvms));
      // With a processor for each JVM, both sizes have the same limit on clusters. Beyond 1,024
      // processors that grows with their number.
      if (before != null && before.jvms() == 128 && counts.jvms() == 1024) {
        assertThat(counts.vertices()).isLessThanOrEqualTo(4 * before.vertices());
        assertThat(counts.edges()).isLessThanOrEqualTo(4 * before.edges());
        assertThat(counts.bytes()).isLessThanOrEqualTo(4 * before.bytes());
      }
      before = counts;
    }
  }

  private LeaderCounts run(String graph, Placement placement, int jvms) {
    int doublings = Integer.numberOfTrailingZeros(jvms);
    int[] sides = IntStream.range(0, 3).map(axis -> 1 << ((doublings + axis) / 3)).toArray();
    Machine machine = Machine.parse("torus:%dx%dx%d".formatted(sides[0], sides[1], sides[2]), 1);
    Traffic traffic =
        switch (graph) {
          case "stencil" ->
              Traffic.stencil(true, Arrays.stream(sides).map(side -> SIDE * side).toArray());
          case "mesh" -> Traffic.mesh(CHARES_PER_JVM * jvms, 3, 1);
          case "star" -> Traffic.star(CHARES_PER_JVM * jvms);
          default -> Traffic.powerLaw(CHARES_PER_JVM * jvms, 1);
        };
    Talkers talkers = new Talkers(traffic, chare -> 1, 2);
    List<LoadGraph> posed = new ArrayList<>();
    Frames frames = new Frames(jvms);
    List<Phase> phases =
        CountedRun.run(settings(machine, placement, posed), talkers, frames).phases();

    Problem whole =
        Problem.builder(talkers.graph(), machine)
            .current(talkers.mappingAt(0))
            .seed(1)
            .threads(1)
            .build();
    Score central = Score.of(whole, topo.balance(whole));
    Phase balanced = phases.get(1);
    LeaderCounts leader =
        new LeaderCounts(
            jvms, posed.get(0).chares(), posed.get(0).edges().size(), frames.bytesTo(0));
    System.out.printf(
        Locale.ROOT,
        "%s from %s: %s; most bytes to a JVM %d; most frames of a JVM: tree %d, barrier %d,"
            + " exchange %d, moves %d; hop-bytes %.0f to %.0f, %.3f of central; imbalance %.3f, central %.3f%n",
        graph,
        placement,
        leader,
        IntStream.range(0, jvms).mapToLong(frames::bytesTo).max().orElseThrow(),
        frames.most(Kind.TREE),
        frames.most(Kind.BARRIER),
        frames.most(Kind.EXCHANGE),
        frames.most(Kind.MOVE),
        phases.get(0).hopBytes(),
        balanced.hopBytes(),
        balanced.hopBytes() / central.hopBytes(),
        balanced.imbalance(),
        central.imbalance());

    assertThat(balanced.hopBytes()).isEqualTo(Score.of(whole, talkers.mappingAt(1)).hopBytes());
    assertThat(balanced.hopBytes()).isLessThanOrEqualTo(1.15 * central.hopBytes());
    assertThat(balanced.imbalance()).isLessThanOrEqualTo(whole.imbalanceLimit());
    assertThat(frames.most(Kind.TREE)).isBetween(1L, (long) TREE_FRAMES_PER_DOUBLING * doublings);
    assertThat(frames.most(Kind.BARRIER))
        .isBetween(1L, (long) TREE_FRAMES_PER_DOUBLING * doublings);
    assertThat(frames.most(Kind.EXCHANGE))
        .isBetween(1L, (long) EXCHANGE_FRAMES_PER_DOUBLING * doublings);
    assertThat(leader.vertices()).isLessThan(traffic.targets().length / 4);
    if (graph.equals("star")) {
      // The hub's edges to other JVMs are left out.
      assertThat(posed.get(0).edges().stream().mapToDouble(Edge::bytes).sum())
          .isLessThan(2 * CHARES_PER_JVM * Talkers.MESSAGE_BYTES);
    }
    return leader;
  }

  /** Few JVMs are under the default size, and are given as few clusters for each as 1,024 get. */
  private Settings settings(Machine machine, Placement placement, List<LoadGraph> posed) {
    int jvms = machine.nodes();
    Settings settings =
        new Settings()
            .machine(machine)
            .jvms(jvms)
            .workers(1)
            .placement(placement)
            .load(LoadSource.DECLARED)
            .balanceEvery(1)
            .balancerTimeLimit(Duration.ofHours(1))
            .observer(
                new RunObserver() {
                  @Override
                  public void warning(String message) {
                    assertThat(message).contains("--levels-above");
                  }
                })
            .balancer(
                new WatchedStrategy(
                    topo.name(),
                    problem -> {
                      posed.add(problem.graph());
                      return topo.balance(problem.toBuilder().threads(1).build());
                    }));
    return jvms < 128 ? settings.levelsAbove(16 * jvms) : settings;
  }
}
