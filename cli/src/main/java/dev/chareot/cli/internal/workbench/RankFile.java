package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The lines of an Open MPI rank file. Open MPI 5 refuses two ranks on one slot. */
final class RankFile {
  private final Mapping mapping;
  private final Machine machine;
  private final int[] slots;

  /**
   * Assigns the slots. A rank's slot is normally its core, but on a node where two ranks share a
   * core, the ranks are numbered in turn.
   *
   * @param ranks all of them, in the order of their processors
   */
  RankFile(Mapping mapping, Machine machine, List<Integer> ranks) {
    this.mapping = mapping;
    this.machine = machine;
    BitSet taken = new BitSet();
    BitSet crowdedNodes = new BitSet();
    for (int rank : ranks) {
      if (taken.get(mapping.processorOf(rank))) {
        crowdedNodes.set(nodeOf(rank));
      }
      taken.set(mapping.processorOf(rank));
    }
    slots = new int[mapping.size()];
    int[] used = new int[machine.nodes()];
    for (int rank : ranks) {
      slots[rank] =
          crowdedNodes.get(nodeOf(rank))
              ? used[nodeOf(rank)]++
              : mapping.processorOf(rank) % machine.coresPerNode();
    }
  }

  String line(int rank) {
    return "rank " + rank + "=+n" + nodeOf(rank) + " slot=" + slots[rank];
  }

  /** The cores that the fullest host must have. */
  int coresNeeded() {
    return Arrays.stream(slots).max().orElse(-1) + 1;
  }

  private int nodeOf(int rank) {
    return machine.nodeOf(mapping.processorOf(rank));
  }
}
