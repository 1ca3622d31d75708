package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.Arrays;

/**
 * Member counts for large machines. Each net has its own open-addressed hash table, at most half
 * full, in one shared array, so memory grows with the members and not with the machine.
 */
final class HashedNetMemberCounts implements NetMemberCounts {
  private static final int EMPTY = -1;
  private static final int SCATTER = 0x9E3779B9;
  private static final int SCATTER_SHIFT = 11;

  private final int[] starts;
  private final int[] processors;
  private final int[] counts;

  HashedNetMemberCounts(MulticastNets nets, int processorCount) {
    starts = new int[nets.size() + 1];
    for (int net = 0; net < nets.size(); net++) {
      int most = Math.max(1, Math.min(nets.members()[net].length, processorCount));
      starts[net + 1] = starts[net] + 2 * Integer.highestOneBit(2 * most - 1);
    }
    processors = new int[starts[nets.size()]];
    counts = new int[processors.length];
    Arrays.fill(processors, EMPTY);
  }

  @Override
  public int count(int net, int processor) {
    return counts[find(net, processor)];
  }

  @Override
  public void add(int net, int processor) {
    int slot = find(net, processor);
    processors[slot] = processor;
    counts[slot]++;
  }

  @Override
  public void remove(int net, int processor) {
    int slot = find(net, processor);
    if (--counts[slot] > 0) {
      return;
    }
    processors[slot] = EMPTY;
    // Entries that probed past this slot would be lost behind the gap, so they are put in again.
    for (slot = next(net, slot); processors[slot] != EMPTY; slot = next(net, slot)) {
      int displaced = processors[slot];
      int count = counts[slot];
      processors[slot] = EMPTY;
      counts[slot] = 0;
      int home = find(net, displaced);
      processors[home] = displaced;
      counts[home] = count;
    }
  }

  private int find(int net, int processor) {
    int mask = starts[net + 1] - starts[net] - 1;
    int slot = starts[net] + (((processor * SCATTER) >>> SCATTER_SHIFT) & mask);
    while (processors[slot] != processor && processors[slot] != EMPTY) {
      slot = next(net, slot);
    }
    return slot;
  }

  private int next(int net, int slot) {
    return slot + 1 == starts[net + 1] ? starts[net] : slot + 1;
  }
}
