package dev.chareot.balancers.internal.assignment;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Sorts chares or processors by a key. Equal keys keep their order. */
public final class SortOrders {
  private SortOrders() {}

  /**
   * The positions of some keys in rising order, to the precision of a float. Each key is sorted
   * with its position packed below it, since boxed sorting is slow.
   */
  public static int[] ascendingAsFloats(double[] keys) {
    long[] packed = new long[keys.length];
    for (int i = 0; i < keys.length; i++) {
      int bits = Float.floatToIntBits((float) keys[i]);
      packed[i] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << Integer.SIZE | i;
    }
    Arrays.sort(packed);
    int[] order = new int[keys.length];
    for (int rank = 0; rank < order.length; rank++) {
      order[rank] = (int) packed[rank];
    }
    return order;
  }

  public static int[] rising(IntStream items, IntToDoubleFunction key) {
    return items
        .boxed()
        .sorted(Comparator.comparingDouble(key::applyAsDouble))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  public static int[] heaviestFirst(IntStream chares, LoadGraph graph) {
    return rising(chares, chare -> -graph.load(chare));
  }

  /** A machine's processors in an order whose halves, quarters and so on are compact. */
  public static int[] compact(Machine machine) {
    int[] blocks = machine.compactBlocks(machine.processors());
    return rising(IntStream.range(0, blocks.length), processor -> blocks[processor]);
  }
}
