package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/**
 * An append-only list of numbers. It is kept in blocks, so that growing copies next to nothing, and
 * a block that only repeats the list's first number, as in an unweighted graph, takes no room.
 */
final class BlockedDoubleList {
  private static final int BLOCK_BITS = 10;
  private static final int BLOCK_SIZE = 1 << BLOCK_BITS;

  private double[][] blocks = new double[1][];
  private double first;
  private int size;

  void add(double amount) {
    int block = size >> BLOCK_BITS;
    if (size == 0) {
      first = amount;
    } else if (block == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * block);
    }
    if (blocks[block] == null && amount != first) {
      blocks[block] = new double[BLOCK_SIZE];
      Arrays.fill(blocks[block], first);
    }
    if (blocks[block] != null) {
      blocks[block][size % BLOCK_SIZE] = amount;
    }
    size++;
  }

  double get(int position) {
    double[] block = blocks[position >> BLOCK_BITS];
    return block == null ? first : block[position & (BLOCK_SIZE - 1)];
  }

  /**
   * A read-only view of the numbers so far. It shares their blocks, since a number never changes
   * once it is added.
   */
  BlockedDoubleList soFar() {
    BlockedDoubleList view = new BlockedDoubleList();
    view.blocks = blocks.clone();
    view.first = first;
    return view;
  }
}
