package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The lines of an Open MPI rank file. Open MPI 5 refuses two ranks on one slot. */
final class RankFile {
  private final Mapping mapping;
  private final Machine machine;
  private final List<List<Integer>> hosts;
  private final int[] hostOfNode;
  private final int[] slots;

  /**
   * Assigns the slots. A rank's slot is normally its core, counted through its host's nodes, but on
   * a host where two ranks share a core, the ranks are numbered in turn.
   *
   * @param ranks all of them, in the order of their processors
   */
  RankFile(Mapping mapping, Machine machine, List<Integer> ranks) {
    this.mapping = mapping;
    this.machine = machine;
    hosts = HostOrder.of(machine);
    hostOfNode = new int[machine.nodes()];
    int[] firstCore = new int[machine.nodes()];
    for (int host = 0; host < hosts.size(); host++) {
      List<Integer> nodes = hosts.get(host);
      for (int at = 0; at < nodes.size(); at++) {
        hostOfNode[nodes.get(at)] = host;
        firstCore[nodes.get(at)] = at * machine.coresPerNode();
      }
    }
    BitSet crowded = crowdedHosts(ranks);
    slots = new int[mapping.size()];
    int[] used = new int[hosts.size()];
    for (int rank : ranks) {
      slots[rank] =
          crowded.get(hostOf(rank))
              ? used[hostOf(rank)]++
              : firstCore[nodeOf(rank)] + mapping.processorOf(rank) % machine.coresPerNode();
    }
  }

  private BitSet crowdedHosts(List<Integer> ranks) {
    BitSet taken = new BitSet();
    BitSet crowded = new BitSet();
    for (int rank : ranks) {
      if (taken.get(mapping.processorOf(rank))) {
        crowded.set(hostOf(rank));
      }
      taken.set(mapping.processorOf(rank));
    }
    return crowded;
  }

  /** Names the rank's host or, if the machine names none, its place in the job's list. */
  String line(int rank) {
    int firstNode = hosts.get(hostOf(rank)).get(0);
    String host = machine.host(firstNode).orElse("+n" + firstNode);
    return "rank " + rank + "=" + host + " slot=" + slots[rank];
  }

  /** The cores that the fullest host must have, if some host has too few for its ranks. */
  OptionalInt coresNeeded() {
    return IntStream.range(0, slots.length)
        .filter(rank -> slots[rank] >= hosts.get(hostOf(rank)).size() * machine.coresPerNode())
        .map(rank -> slots[rank] + 1)
        .max();
  }

  private int hostOf(int rank) {
    return hostOfNode[nodeOf(rank)];
  }

  private int nodeOf(int rank) {
    return machine.nodeOf(mapping.processorOf(rank));
  }
}
