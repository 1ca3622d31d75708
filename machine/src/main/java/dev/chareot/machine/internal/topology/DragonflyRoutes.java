package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A dragonfly with minimal routing. The routers of a group are all joined to each other, and every
 * two groups by equally many global links, called lanes. Nodes fill routers and groups in order.
 *
 * <p>A group's global ports are numbered router by router, and lead to the other groups in turn,
 * starting with the next. A route takes one lane, with a local link before or after it only where
 * no lane spares it one. The destination's number picks among equally good lanes.
 */
public final class DragonflyRoutes implements NodeRoutes {
  private static final int NODE_LINKS = 2;

  /**
   * The shape of a dragonfly.
   *
   * @param routers in each group
   * @param globalLinks of each router
   */
  public record Dimensions(int groups, int routers, int nodesPerRouter, int globalLinks) {}

  private final int nodes;
  private final int groups;
  private final int routers;
  private final int nodesPerRouter;
  private final int globalLinks;
  private final int lanes;
  private final int routersInUse;

  /** There are at most one more groups than a group has global links, and they hold the nodes. */
  public DragonflyRoutes(int nodes, Dimensions dimensions) {
    this.nodes = nodes;
    groups = dimensions.groups();
    routers = dimensions.routers();
    nodesPerRouter = dimensions.nodesPerRouter();
    globalLinks = dimensions.globalLinks();
    lanes = groups == 1 ? 0 : routers * globalLinks / (groups - 1);
    routersInUse = ((nodes - 1) / nodesPerRouter / routers + 1) * routers;
  }

  @Override
  public int nodes() {
    return nodes;
  }

  @Override
  public int links() {
    return routerLink(routersInUse, 0);
  }

  @Override
  public int hops(int fromNode, int toNode) {
    return fromNode == toNode
        ? 0
        : NODE_LINKS + routerHops(fromNode / nodesPerRouter, toNode / nodesPerRouter);
  }

  private int routerHops(int from, int to) {
    if (from / routers == to / routers) {
      return from == to ? 0 : 1;
    }
    int lane = lane(from, to, 0);
    return 1 + (gateway(from, to, lane) == from ? 0 : 1) + (gateway(to, from, lane) == to ? 0 : 1);
  }

  @Override
  public void route(int fromNode, int toNode, IntConsumer link) {
    if (fromNode == toNode) {
      return;
    }
    link.accept(fromNode * NODE_LINKS);
    int from = fromNode / nodesPerRouter;
    int to = toNode / nodesPerRouter;
    if (from / routers == to / routers) {
      local(from, to, link);
    } else {
      int lane = lane(from, to, toNode);
      int exit = gateway(from, to, lane);
      local(from, exit, link);
      link.accept(routerLink(exit, routers + port(from, to, lane) % globalLinks));
      local(gateway(to, from, lane), to, link);
    }
    link.accept(toNode * NODE_LINKS + 1);
  }

  private void local(int from, int to, IntConsumer link) {
    if (from != to) {
      link.accept(routerLink(from, to % routers));
    }
  }

  /** A router's links: one to each router of its group, and then its global ones. */
  private int routerLink(int router, int slot) {
    return nodes * NODE_LINKS + router * (routers + globalLinks) + slot;
  }

  /** A lane that both routers are on, or else the first, or else the second, or else any. */
  private int lane(int from, int to, int key) {
    int fromStart = lanesBefore(from % routers, from, to);
    int fromEnd = lanesBefore(from % routers + 1, from, to);
    int toStart = lanesBefore(to % routers, to, from);
    int toEnd = lanesBefore(to % routers + 1, to, from);
    int sharedStart = Math.max(fromStart, toStart);
    int sharedEnd = Math.min(fromEnd, toEnd);
    if (sharedStart < sharedEnd) {
      return sharedStart + key % (sharedEnd - sharedStart);
    }
    if (fromStart < fromEnd) {
      return fromStart + key % (fromEnd - fromStart);
    }
    return toStart < toEnd ? toStart + key % (toEnd - toStart) : key % lanes;
  }

  /** How many lanes from one router's group to another's start at its first {@code count}. */
  private int lanesBefore(int count, int from, int to) {
    int ports = count * globalLinks - port(from, to, 0);
    return Math.min(lanes, (ports + groups - 2) / (groups - 1));
  }

  /** The port at which a lane leaves one router's group for another's. */
  private int port(int from, int to, int lane) {
    return lane * (groups - 1) + Math.floorMod(to / routers - from / routers, groups) - 1;
  }

  private int gateway(int from, int to, int lane) {
    return from - from % routers + port(from, to, lane) / globalLinks;
  }

  @Override
  public String describe(int link) {
    if (link < routerLink(0, 0)) {
      return (link % NODE_LINKS == 0 ? "up from node " : "down to node ") + link / NODE_LINKS;
    }
    int router = (link - routerLink(0, 0)) / (routers + globalLinks);
    int slot = link - routerLink(router, 0);
    String start = "group " + router / routers + ", router " + router % routers + " to ";
    if (slot < routers) {
      return start + "router " + slot;
    }
    int others = Math.max(1, groups - 1);
    int port = router % routers * globalLinks + slot - routers;
    int group = (router / routers + port % others + 1) % groups;
    return start + "group " + group + ", link " + port / others;
  }

  /** Full groups that are equally far apart in number are joined alike, so one pair serves all. */
  @Override
  public TopologyMetrics metrics() {
    int full = nodes / nodesPerRouter / routers;
    HopTally tally = new HopTally();
    for (int group = 0; group < full; group++) {
      tally(0, group, (group == 0 ? 1 : 2) * (full - group), tally);
      tally(group, full, 2, tally);
    }
    tally(full, full, 1, tally);
    return tally.metrics(nodes, Math.min(nodes / 2, routerBisection()));
  }

  private void tally(int fromGroup, int toGroup, int times, HopTally tally) {
    for (int from = fromGroup * routers; from < (fromGroup + 1) * routers; from++) {
      for (int to = toGroup * routers; to < (toGroup + 1) * routers; to++) {
        double pairs = (double) nodesOn(from) * (nodesOn(to) - (from == to ? 1 : 0));
        if (pairs > 0) {
          tally.add(NODE_LINKS + routerHops(from, to), times * pairs);
        }
      }
    }
  }

  /** Groups are joined alike, so every place in a group is taken once, as if all were full. */
  @Override
  public int[] mostNodesWithin() {
    NeighbourhoodSizes sizes = new NeighbourhoodSizes();
    for (int from = 0; from < routers; from++) {
      sizes.add(0, 1);
      for (int to = 0; to < groups * routers; to++) {
        sizes.add(NODE_LINKS + routerHops(from, to), nodesPerRouter - (from == to ? 1 : 0));
      }
      sizes.endCentre();
    }
    return Arrays.stream(sizes.toArray()).map(most -> Math.min(most, nodes)).toArray();
  }

  private int nodesOn(int router) {
    return Math.max(0, Math.min(nodesPerRouter, nodes - router * nodesPerRouter));
  }

  /** The links between two halves of the groups in use or, in one group, of its routers. */
  private long routerBisection() {
    long groupsInUse = routersInUse / routers;
    if (groupsInUse > 1) {
      return groupsInUse * groupsInUse / 4 * lanes;
    }
    long used = (nodes - 1L) / nodesPerRouter + 1;
    return used > 1 ? used * used / 4 : Long.MAX_VALUE;
  }
}
