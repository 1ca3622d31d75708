package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.topology.NodeRoutes;
import dev.chareot.machine.internal.topology.SubsetRoutes;

/** A machine's nodes: how they are joined, their cores, and their hosts. */
public record NodeLayout(NodeRoutes routes, int coresPerNode, NodeHosts hosts) {
  /** Only the given nodes, in their order. */
  public NodeLayout restrictedTo(int[] nodes) {
    return new NodeLayout(SubsetRoutes.of(routes, nodes), coresPerNode, hosts.restrictedTo(nodes));
  }
}
