package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Shortest routes through switches that are joined in any way. Where several ways are equally
 * short, the destination's number picks one, as in a fat tree (D-mod-k).
 *
 * <p>A node may have cables to several leaf switches, but passes nothing on. Nodes on the same
 * leaves form a rack, which has one routing table, made when a message first goes there.
 */
public final class SwitchGraphRoutes implements NodeRoutes {
  private static final int DIRECTIONS = 2;
  private static final int SEVERAL = -1;

  /** For each switch, the hops to a rack's nearest leaf and, if only one leads there, the link. */
  private static final class Table {
    final short[] distances;
    final int[] onlyLink;

    Table(short[] distances, int[] onlyLink) {
      this.distances = distances;
      this.onlyLink = onlyLink;
    }
  }

  private final SwitchGraph graph;
  private final List<String> hosts;
  private final double trunk;
  private final int[] rackOfNode;
  private final int[][] leavesOfRack;

  /** After the switches' links come each node's: one up to and one down from each of its leaves. */
  private final int[] firstLinkOfNode;

  private final AtomicReferenceArray<@Nullable Table> tables;

  /**
   * Every two nodes must have a way between them.
   *
   * @param leaves each node's switches, in ascending order
   * @param trunk how many cables a link between two switches stands for
   */
  public SwitchGraphRoutes(
      SwitchGraph graph, List<String> hosts, List<List<Integer>> leaves, double trunk) {
    this.graph = graph;
    this.hosts = List.copyOf(hosts);
    this.trunk = trunk;
    rackOfNode = new int[hosts.size()];
    firstLinkOfNode = new int[hosts.size() + 1];
    firstLinkOfNode[0] = graph.links();
    Map<List<Integer>, Integer> racks = new LinkedHashMap<>();
    for (int node = 0; node < hosts.size(); node++) {
      rackOfNode[node] = racks.computeIfAbsent(leaves.get(node), unused -> racks.size());
      firstLinkOfNode[node + 1] = firstLinkOfNode[node] + DIRECTIONS * leaves.get(node).size();
    }
    leavesOfRack =
        racks.keySet().stream()
            .map(rack -> rack.stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
    tables = new AtomicReferenceArray<>(leavesOfRack.length);
  }

  @Override
  public int nodes() {
    return rackOfNode.length;
  }

  @Override
  public int links() {
    return firstLinkOfNode[nodes()];
  }

  @Override
  public int hops(int fromNode, int toNode) {
    return fromNode == toNode
        ? 0
        : DIRECTIONS + nearest(leavesOf(fromNode), tableTo(toNode).distances);
  }

  @Override
  public void route(int fromNode, int toNode, IntConsumer link) {
    if (fromNode == toNode) {
      return;
    }
    Table table = tableTo(toNode);
    short[] distances = table.distances;
    int[] leaves = leavesOf(fromNode);
    int nearest = nearest(leaves, distances);
    int ways = 0;
    for (int leaf : leaves) {
      ways += distances[leaf] == nearest ? 1 : 0;
    }
    int cable = -1;
    for (int left = toNode % ways; left >= 0; ) {
      left -= distances[leaves[++cable]] == nearest ? 1 : 0;
    }
    link.accept(firstLinkOfNode[fromNode] + DIRECTIONS * cable);
    int last = walk(leaves[cable], table, toNode / ways, link);
    link.accept(
        firstLinkOfNode[toNode] + DIRECTIONS * Arrays.binarySearch(leavesOf(toNode), last) + 1);
  }

  /** Visits the links from a switch to a table's rack, and returns the leaf that they reach. */
  private int walk(int start, Table table, int key, IntConsumer link) {
    int at = start;
    int digits = key;
    while (table.distances[at] > 0) {
      int next = table.onlyLink[at];
      if (next == SEVERAL) {
        int ways = waysOn(at, table.distances);
        next = wayOn(at, table.distances, digits % ways);
        digits /= ways;
      }
      link.accept(next);
      at = graph.end(next);
    }
    return at;
  }

  private int waysOn(int at, short[] distances) {
    int ways = 0;
    for (int link : graph.linksOut(at)) {
      ways += distances[graph.end(link)] < distances[at] ? 1 : 0;
    }
    return ways;
  }

  /** One of a switch's links that lead nearer, counted from 0. */
  private int wayOn(int at, short[] distances, int way) {
    int[] links = graph.linksOut(at);
    int found = -1;
    for (int left = way; left >= 0; ) {
      left -= distances[graph.end(links[++found])] < distances[at] ? 1 : 0;
    }
    return links[found];
  }

  /** Two threads may both make a table; they make the same. */
  private Table tableTo(int node) {
    Table table = tables.get(rackOfNode[node]);
    if (table == null) {
      short[] distances = graph.distancesTo(leavesOf(node));
      int[] onlyLink = new int[distances.length];
      Arrays.setAll(onlyLink, at -> waysOn(at, distances) == 1 ? wayOn(at, distances, 0) : SEVERAL);
      table = new Table(distances, onlyLink);
      tables.set(rackOfNode[node], table);
    }
    return table;
  }

  private int[] leavesOf(int node) {
    return leavesOfRack[rackOfNode[node]];
  }

  private static int nearest(int[] leaves, short[] distances) {
    int nearest = SwitchGraph.UNREACHABLE;
    for (int leaf : leaves) {
      nearest = Math.min(nearest, distances[leaf]);
    }
    return nearest;
  }

  @Override
  public String describe(int link) {
    if (link < graph.links()) {
      return graph.at(graph.end(link ^ 1)).name() + " to " + graph.at(graph.end(link)).name();
    }
    String host = hosts.get(nodeOf(link));
    String leaf = leafOf(link).name();
    return link % DIRECTIONS == 0 ? host + " to " + leaf : leaf + " to " + host;
  }

  @Override
  public double bandwidth(int link, double nominal) {
    return nominal * (link < graph.links() ? trunk * graph.speed(link) : leafOf(link).speed());
  }

  private int nodeOf(int link) {
    int found = Arrays.binarySearch(firstLinkOfNode, link);
    return found >= 0 ? found : -found - 2;
  }

  private SwitchGraph.Switch leafOf(int link) {
    int node = nodeOf(link);
    return graph.at(leavesOf(node)[(link - firstLinkOfNode[node]) / DIRECTIONS]);
  }

  @Override
  public TopologyMetrics metrics() {
    int[] sizes = rackSizes();
    HopTally tally = new HopTally();
    for (int to = 0; to < sizes.length; to++) {
      short[] distances = graph.distancesTo(leavesOfRack[to]);
      for (int from = 0; from < sizes.length; from++) {
        double pairs = (double) sizes[from] * (sizes[to] - (from == to ? 1 : 0));
        tally.add(DIRECTIONS + nearest(leavesOfRack[from], distances), pairs);
      }
    }
    return tally.metrics(nodes(), Math.round(leastCut(link -> 1)));
  }

  @Override
  public int[] mostNodesWithin() {
    int[] sizes = rackSizes();
    NeighbourhoodSizes within = new NeighbourhoodSizes();
    for (int centre = 0; centre < sizes.length; centre++) {
      short[] distances = graph.distancesTo(leavesOfRack[centre]);
      within.add(0, 1);
      for (int rack = 0; rack < sizes.length; rack++) {
        int hops = DIRECTIONS + nearest(leavesOfRack[rack], distances);
        within.add(hops, sizes[rack] - (rack == centre ? 1 : 0));
      }
      within.endCentre();
    }
    return within.toArray();
  }

  private int[] rackSizes() {
    int[] sizes = new int[leavesOfRack.length];
    Arrays.stream(rackOfNode).forEach(rack -> sizes[rack]++);
    return sizes;
  }

  @Override
  public double bisectionBandwidth(double nominal) {
    return nominal * leastCut(link -> bandwidth(link, 1));
  }

  /** The least that parts the first half of the nodes from the second. */
  private double leastCut(IntToDoubleFunction capacity) {
    int firstHalf = graph.size();
    int secondHalf = firstHalf + 1;
    MaxFlow flow = new MaxFlow(graph.size() + 2, links() / DIRECTIONS);
    for (int link = 0; link < graph.links(); link += DIRECTIONS) {
      flow.join(graph.end(link), graph.end(link + 1), capacity.applyAsDouble(link));
    }
    for (int node = 0; node < nodes(); node++) {
      int link = firstLinkOfNode[node];
      for (int leaf : leavesOf(node)) {
        flow.join(node < nodes() / 2 ? firstHalf : secondHalf, leaf, capacity.applyAsDouble(link));
        link += DIRECTIONS;
      }
    }
    return flow.between(firstHalf, secondHalf);
  }
}
