package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.topology.NodeRoutes;
import dev.chareot.machine.internal.topology.SubsetRoutes;
import java.util.List;

/**
 * A machine's nodes: how they are joined, their cores, and their hosts.
 *
 * @param jobHosts as a Slurm job lists them; empty without one
 * @param notes where the nodes are not simply those of the file
 */
public record NodeLayout(
    NodeRoutes routes,
    int coresPerNode,
    NodeHosts hosts,
    List<String> jobHosts,
    List<String> notes) {
  NodeLayout(NodeRoutes routes, int coresPerNode, NodeHosts hosts) {
    this(routes, coresPerNode, hosts, List.of(), List.of());
  }

  /** Only the given nodes, in their order. */
  public NodeLayout restrictedTo(int[] nodes) {
    return new NodeLayout(
        SubsetRoutes.of(routes, nodes), coresPerNode, hosts.restrictedTo(nodes), jobHosts, notes);
  }
}
