package dev.chareot.balancers.internal.assignment;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.machine.Machine;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Sorts chares or processors by a key. Equal keys keep their order. */
public final class SortOrders {
  private SortOrders() {}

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
