package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.Workloads;
import dev.chareot.machine.Machine;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RemappingPolicyTest {
  private static final Machine MACHINE = Machine.parse("torus:4x4x2", 1);
  private static final int CHARES = 2000;

  private final TopoBalancer topo = new TopoBalancer();

  @Property(tries = 3, seed = "1", shrinking = ShrinkingMode.OFF)
  void aFewDoubledLoadsMoveFewChares(@ForAll long seed) {
    Mapping before = topo.balance(problem(Meshes.scattered(CHARES, seed)).build());
    LoadGraph.Builder changed = Meshes.scattered(CHARES, seed);
    new Random(seed).ints(CHARES / 10, 0, CHARES).forEach(chare -> changed.load(chare, 2));
    Problem problem = problem(changed).current(before).build();

    Mapping after = topo.balance(problem);

    Score fresh = Score.of(problem, topo.balance(problem(changed).build()));
    assertThat(Score.of(problem, after).imbalance()).isLessThanOrEqualTo(1.05);
    assertThat(Score.of(problem, after).hopBytes()).isLessThan(1.2 * fresh.hopBytes());
    assertThat(
            IntStream.range(0, CHARES)
                .filter(c -> before.processorOf(c) != after.processorOf(c))
                .count())
        .isLessThan(CHARES * 15 / 100);
  }

  @Property(tries = 60, seed = "2")
  void aSecondBalancingOfTheSameLoadsMovesNothing(
      @ForAll(supplier = Problems.class) Problem first) {
    Mapping mapping = topo.balance(first);
    Assume.that(Score.of(first, mapping).imbalance() <= first.imbalanceLimit());
    Problem second =
        Problem.builder(first.graph(), first.machine())
            .current(mapping)
            .effort(first.effort())
            .seed(first.seed())
            .build();

    assertThat(topo.balance(second)).isEqualTo(mapping);
  }

  @Example
  void moreEffortImprovesAQuickMappingOnceAndThenKeepsIt() {
    Problem.Builder builder =
        Problem.builder(Workloads.molecules(3, 520, 0), Machine.parse("torus:4x4x4", 1));
    Mapping quick = topo.balance(builder.effort(Effort.FAST).build());
    Problem problem = builder.effort(Effort.NORMAL).current(quick).build();

    Mapping better = topo.balance(problem);

    assertThat(Score.of(problem, better).hopBytes())
        .isLessThan(0.95 * Score.of(problem, quick).hopBytes());
    assertThat(topo.balance(builder.current(better).build())).isEqualTo(better);
  }

  @Example
  void largeCharesMoveOnlyIfTheMappingWillLast() {
    LoadGraph.Builder graph = Meshes.scattered(CHARES, 1);
    IntStream.range(0, CHARES).forEach(chare -> graph.sizeBytes(chare, 10_000_000));
    Mapping dealt =
        Mapping.of(IntStream.range(0, CHARES).map(c -> c % MACHINE.processors()).toArray());
    Problem.Builder problem = problem(graph).current(dealt).effort(Effort.FAST);

    assertThat(topo.balance(problem.build())).isEqualTo(dealt);
    assertThat(topo.balance(problem.options(Map.of("horizon", "1000000")).build()))
        .isNotEqualTo(dealt);
  }

  private static Problem.Builder problem(LoadGraph.Builder graph) {
    return Problem.builder(graph.build(), MACHINE);
  }
}
