package dev.chareot.runtime.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.machine.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmTreeTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 6, 16, 100, 1024, 10_000})
  void everyJvmIsFewLevelsBelowTheLeaderAndHasAtMostFourChildren(int jvms) {
    int[] places = new SplittableRandom(jvms).ints(jvms, 0, 1000).toArray();

    int[] parents = JvmTree.parents(jvms, (from, to) -> Math.abs(places[from] - places[to]));

    int[] children = new int[jvms];
    int levels = (int) Math.ceil(Math.log(jvms) / Math.log(4));
    for (int jvm = 1; jvm < jvms; jvm++) {
      children[parents[jvm]]++;
      assertThat(
              IntStream.iterate(jvm, above -> above != 0, above -> parents[above])
                  .limit(jvms)
                  .count())
          .isLessThanOrEqualTo(levels);
    }
    assertThat(IntStream.of(children).max().orElseThrow()).isLessThanOrEqualTo(4);
  }

  @Test
  void onATorusItsEdgesAreShortWhateverTheOrderOfTheJvms() {
    Machine torus = Machine.parse("torus:8x8x8", 1);
    List<Integer> nodes = new ArrayList<>(IntStream.range(0, torus.nodes()).boxed().toList());
    Collections.shuffle(nodes, new Random(1));
    IntBinaryOperator hops = (from, to) -> torus.hops(nodes.get(from), nodes.get(to));

    int[] parents = JvmTree.parents(nodes.size(), hops);

    double mean =
        IntStream.range(1, nodes.size())
            .map(jvm -> hops.applyAsInt(jvm, parents[jvm]))
            .average()
            .orElseThrow();
    assertThat(mean).isLessThan(torus.facts().meanHops() / 2);
  }
}
