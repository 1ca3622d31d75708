package dev.chareot.cli.internal.workbench;

import dev.chareot.machine.Machine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A machine's nodes, host by host, as an MPI launcher sees them. */
final class HostOrder {
  private final List<List<Integer>> hosts = new ArrayList<>();
  private final BitSet listed = new BitSet();

  private HostOrder() {}

  /**
   * Each host's nodes. Hosts are in the order of the Slurm job, or else of their first nodes. A
   * machine that names no hosts has one for each node.
   */
  static List<List<Integer>> of(Machine machine) {
    HostOrder order = new HostOrder();
    machine.jobHosts().forEach(host -> order.add(machine.nodesOf(host)));
    for (int node = 0; node < machine.nodes(); node++) {
      if (!order.listed.get(node)) {
        order.add(machine.host(node).map(machine::nodesOf).orElse(List.of(node)));
      }
    }
    return order.hosts;
  }

  private void add(List<Integer> nodes) {
    List<Integer> fresh = nodes.stream().filter(node -> !listed.get(node)).toList();
    fresh.forEach(listed::set);
    if (!fresh.isEmpty()) {
      hosts.add(fresh);
    }
  }
}
