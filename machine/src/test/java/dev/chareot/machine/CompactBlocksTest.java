package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CompactBlocksTest {
  @Property(tries = 200, seed = "1")
  void blocksDifferByAtMostOneNode(
      @ForAll(supplier = Machines.class) Machine machine,
      @ForAll @IntRange(min = 1, max = 40) int parts) {
    int[] sizes = new int[Math.min(parts, machine.processors())];
    for (int block : machine.compactBlocks(parts)) {
      sizes[block]++;
    }
    IntSummaryStatistics range = Arrays.stream(sizes).summaryStatistics();

    assertThat(range.getMin()).isPositive();
    assertThat(range.getMax() - range.getMin()).isLessThanOrEqualTo(machine.coresPerNode());
  }

  @Example
  void eightBlocksOfACubeAreItsOctants() {
    Machine machine = Machine.parse("mesh:4x4x4", 2);
    int[] blocks = machine.compactBlocks(8);

    for (int a = 0; a < blocks.length; a++) {
      for (int b = 0; b < a; b++) {
        if (blocks[a] == blocks[b]) {
          assertThat(machine.hops(a, b)).isLessThanOrEqualTo(3);
        }
      }
    }
  }

  @Example
  void largeBlocksHoldWholeNodes() {
    int[] blocks = Machine.parse("torus:4x4x4", 2).compactBlocks(3);

    for (int node = 0; node < 64; node++) {
      assertThat(blocks[2 * node]).isEqualTo(blocks[2 * node + 1]);
    }
  }

  @Example
  void spareBlocksStayEmpty() {
    assertThat(Machine.local(3).compactBlocks(5)).containsExactly(0, 1, 2);
  }
}
