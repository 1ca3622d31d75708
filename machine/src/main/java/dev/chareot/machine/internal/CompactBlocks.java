package dev.chareot.machine.internal;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Cuts a machine's processors into compact blocks, by recursive bisection of the longest side. */
public final class CompactBlocks {
  /** From this size on, a block that is one node larger than another is still nearly equal. */
  private static final int NODES_IN_A_LARGE_BLOCK = 8;

  private final int dimensions;
  private final IntBinaryOperator coordinate;
  private final int cores;
  private final int parts;
  private final int grain;
  private final int[] order;
  private final int[] blockOf;

  private CompactBlocks(
      int nodes, int dimensions, IntBinaryOperator coordinate, int cores, int parts) {
    this.dimensions = dimensions;
    this.coordinate = coordinate;
    this.cores = cores;
    this.parts = parts;
    grain = nodes / parts >= NODES_IN_A_LARGE_BLOCK ? cores : 1;
    order = IntStream.range(0, nodes * cores).toArray();
    blockOf = new int[order.length];
  }

  /**
   * Each processor's block, given at most as many parts as processors.
   *
   * @param coordinate a node's place along a dimension, from 0
   */
  public static int[] of(
      int nodes, int dimensions, IntBinaryOperator coordinate, int coresPerNode, int parts) {
    CompactBlocks blocks = new CompactBlocks(nodes, dimensions, coordinate, coresPerNode, parts);
    blocks.split(0, parts);
    return blocks.blockOf;
  }

  private void split(int firstBlock, int endBlock) {
    int from = start(firstBlock);
    int to = start(endBlock);
    if (endBlock - firstBlock == 1) {
      for (int i = from; i < to; i++) {
        blockOf[order[i]] = firstBlock;
      }
      return;
    }
    sortAlong(longestSide(from, to), from, to);
    int middle = (firstBlock + endBlock) / 2;
    split(firstBlock, middle);
    split(middle, endBlock);
  }

  private int start(int block) {
    return (int) ((long) (order.length / grain) * block / parts) * grain;
  }

  /** Ties go to the last dimension, so that blocks are runs of processor numbers if they can be. */
  private int longestSide(int from, int to) {
    int longest = 0;
    int longestExtent = 0;
    for (int dimension = 0; dimension < dimensions; dimension++) {
      int low = Integer.MAX_VALUE;
      int high = 0;
      for (int i = from; i < to; i++) {
        int place = coordinate.applyAsInt(order[i] / cores, dimension);
        low = Math.min(low, place);
        high = Math.max(high, place);
      }
      if (high - low >= longestExtent) {
        longest = dimension;
        longestExtent = high - low;
      }
    }
    return longest;
  }

  private void sortAlong(int dimension, int from, int to) {
    long[] keys = new long[to - from];
    for (int i = from; i < to; i++) {
      long place = coordinate.applyAsInt(order[i] / cores, dimension);
      keys[i - from] = (place << Integer.SIZE) | order[i];
    }
    Arrays.sort(keys);
    for (int i = from; i < to; i++) {
      order[i] = (int) keys[i - from];
    }
  }
}
