package dev.chareot.runtime.internal.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TilingTest {
  @Test
  void noBoxStraddlesTheEqualBlocksOfTheProcessors() {
    for (long seed = 1; seed <= 100; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int[] blocks = random.ints(1 + random.nextInt(3), 1, 7).toArray();
      int side = 3 + random.nextInt(6);
      Shape grid = Shape.of(Arrays.stream(blocks).map(count -> count * side).toArray());
      int processors = Shape.of(blocks).size();
      Tiling tiling = new Tiling(grid, processors, 16 * processors);

      Map<Integer, Set<Integer>> blocksOfBox = new HashMap<>();
      for (int index = 0; index < grid.size(); index++) {
        int block =
            Shape.of(blocks)
                .indexOf(Arrays.stream(grid.coordinatesOf(index)).map(at -> at / side).toArray());
        blocksOfBox
            .computeIfAbsent(tiling.boxOf(tiling.tileOf(index)), first -> new HashSet<>())
            .add(block);
      }
      assertThat(blocksOfBox.size()).as("seed %d", seed).isBetween(2 * processors, 16 * processors);
      assertThat(blocksOfBox.values()).as("seed %d", seed).allMatch(touched -> touched.size() == 1);
    }
  }
}
