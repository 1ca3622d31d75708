package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.topology.DragonflyRoutes;
import java.util.Optional;

/**
 * Reads the topology {@code dragonfly}. What a file leaves out is that of the smallest balanced
 * dragonfly that holds the nodes: a router has as many global links as nodes, and a group twice as
 * many routers.
 */
final class DragonflySection {
  static final String KIND = "dragonfly";

  private static final String GROUPS = "topology.groups";
  private static final String ROUTERS = "topology.routers";
  private static final String NODES_PER_ROUTER = "topology.nodes-per-router";
  private static final int MAX_PORTS = 64;

  private final MachineFile file;

  DragonflySection(MachineFile file) {
    this.file = file;
  }

  /** All the nodes that the groups hold, if the file itself counts its groups. */
  Optional<TopologySize> fullSize() {
    if (!file.hasOwn(GROUPS) || !file.has(NODES_PER_ROUTER)) {
      return Optional.empty();
    }
    String nodes = Long.toString(capacity(largest(1)));
    return Optional.of(TopologySize.parse(nodes, fault -> file.fault(GROUPS, fault)));
  }

  DragonflyRoutes routes(int nodes) {
    int ports = 1;
    while (ports < MAX_PORTS && !holds(largest(ports), nodes)) {
      ports++;
    }
    DragonflyRoutes.Dimensions most = largest(ports);
    if (most.groups() > mostGroups(most.routers(), most.globalLinks())) {
      throw file.fault(
          GROUPS,
          "is %d, but a group's global links reach only %d others"
              .formatted(most.groups(), most.routers() * most.globalLinks()));
    }
    if (capacity(most) < nodes) {
      throw file.fault(
          file.has(GROUPS) ? GROUPS : NODES_PER_ROUTER,
          "gives a dragonfly of at most %d nodes, not %d".formatted(capacity(most), nodes));
    }
    int needed = (nodes - 1) / (most.routers() * most.nodesPerRouter()) + 1;
    return new DragonflyRoutes(
        nodes,
        new DragonflyRoutes.Dimensions(
            file.has(GROUPS) ? most.groups() : needed,
            most.routers(),
            most.nodesPerRouter(),
            most.globalLinks()));
  }

  /** The largest that the file allows, given the nodes on a router if it does not say. */
  private DragonflyRoutes.Dimensions largest(int ports) {
    int nodesPerRouter = file.whole(NODES_PER_ROUTER, 1, MAX_PORTS, ports);
    int routers = file.whole(ROUTERS, 1, 2 * MAX_PORTS, 2 * nodesPerRouter);
    int globalLinks = file.whole("topology.global-links", 1, MAX_PORTS, nodesPerRouter);
    int groups =
        file.whole(GROUPS, 1, TopologySize.MAX_PROCESSORS, mostGroups(routers, globalLinks));
    return new DragonflyRoutes.Dimensions(groups, routers, nodesPerRouter, globalLinks);
  }

  private static boolean holds(DragonflyRoutes.Dimensions shape, int nodes) {
    return capacity(shape) >= nodes
        && shape.groups() <= mostGroups(shape.routers(), shape.globalLinks());
  }

  private static int mostGroups(int routers, int globalLinks) {
    return routers * globalLinks + 1;
  }

  private static long capacity(DragonflyRoutes.Dimensions shape) {
    return (long) shape.groups() * shape.routers() * shape.nodesPerRouter();
  }
}
