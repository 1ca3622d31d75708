package dev.chareot.balancers.internal.bound;

import dev.chareot.balancers.LoadGraph;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * Bounds hop-bytes by packing trees into the graph.
 *
 * <p>The chares of a tree cannot all sit near its root, since a node's load is limited: their loads
 * times their distances from the root add up to at least a <i>spread</i> that {@link
 * DistanceHistogram} gives. By the triangle inequality, no distance exceeds the hops along the
 * tree's path. So the sum over the tree's edges of hops times the load beyond the edge is at least
 * the spread. Each tree scales this inequality to use up some of its edges' bytes, never more than
 * are left, and so the scaled spreads add up to no more than the hop-bytes. The bound holds
 * whenever the packing stops.
 */
final class TreePackingBound {

  private static final int MOST_TREES_PER_CHARE = 60;
  // A tree holds the load of 2 to 60 nodes: as many as still leave work for a tree per two chares.
  private static final double FEWEST_NODES = 2;
  private static final double MOST_NODES = 60;
  private static final double TREES_PER_CHARE = 0.5;

  /** The share that a tree takes of what its tightest edge has left. */
  private static final double STEP_FRACTION = 0.85;

  private final LoadGraph graph;
  private final UndirectedEdges edges;
  private final DistanceHistogram histogram;
  private final double capacity;
  private final double[] remaining;
  private final int[] reachedBy;
  private final double[] lengths;
  private final int[] parents;
  private final int[] order;
  private final double[] subtreeLoads;
  private final PriorityQueue<Candidate> frontier =
      new PriorityQueue<>(Comparator.comparingDouble(Candidate::length));
  private int trees;
  private long work;

  private record Candidate(int chare, double length) {}

  /** The first {@code size} chares of {@link #order}. */
  private record Tree(int size, double spread) {}

  TreePackingBound(
      LoadGraph graph, UndirectedEdges edges, DistanceHistogram histogram, double nodeCapacity) {
    this.graph = graph;
    this.edges = edges;
    this.histogram = histogram;
    capacity = nodeCapacity;
    remaining = edges.bytes().clone();
    reachedBy = new int[graph.chares()];
    lengths = new double[graph.chares()];
    parents = new int[graph.chares()];
    order = new int[graph.chares()];
    subtreeLoads = new double[graph.chares()];
  }

  /** Packs trees until about so many edges have been looked at. */
  double pack(long mostWork) {
    double workPerNode = edges.ends().length * capacity / graph.totalLoad();
    double affordable = mostWork / (TREES_PER_CHARE * graph.chares() * workPerNode);
    double mostLoad = capacity * Math.max(FEWEST_NODES, Math.min(MOST_NODES, affordable));
    SplittableRandom roots = new SplittableRandom(0);
    double total = 0;
    while (work < mostWork && trees < (long) MOST_TREES_PER_CHARE * graph.chares()) {
      total += spend(grow(roots.nextInt(graph.chares()), mostLoad));
    }
    return total * (1 - HopBytesBound.SLACK);
  }

  /**
   * Grows a shortest-path tree that prefers the edges with most bytes left, and cuts it at the size
   * that has the most spread for its cost.
   */
  private Tree grow(int root, double mostLoad) {
    trees++;
    frontier.clear();
    reach(root, -1, 0);
    DistanceHistogram.NearestFirstFill nodes = histogram.fill(capacity);
    Tree best = new Tree(0, 0);
    double bestYield = 0;
    double load = 0;
    double spread = 0;
    double cost = 0;
    int size = 0;
    while (load < mostLoad && !frontier.isEmpty()) {
      Candidate next = frontier.remove();
      int chare = next.chare();
      if (next.length() == lengths[chare]) {
        order[size++] = chare;
        load += graph.load(chare);
        spread += nodes.add(graph.load(chare));
        cost += graph.load(chare) * next.length();
        if (spread > bestYield * cost && cost > 0) {
          bestYield = spread / cost;
          best = new Tree(size, spread);
        }
        expand(chare);
      }
    }
    return best;
  }

  private void expand(int chare) {
    work += 1 + edges.degree(chare);
    for (int rank = edges.degree(chare) - 1; rank >= 0; rank--) {
      int edge = edges.edge(chare, rank);
      int other = edges.other(edge, chare);
      double length = lengths[chare] + 1 / remaining[edge];
      if (reachedBy[other] != trees || length < lengths[other]) {
        reach(other, edge, length);
      }
    }
  }

  private void reach(int chare, int edge, double length) {
    reachedBy[chare] = trees;
    parents[chare] = edge;
    lengths[chare] = length;
    subtreeLoads[chare] = graph.load(chare);
    frontier.add(new Candidate(chare, length));
  }

  /** Takes the tree's bytes from its edges, and returns the hop-bytes that they must cost. */
  private double spend(Tree tree) {
    double maxLoadPerByte = 0;
    for (int at = tree.size() - 1; at > 0; at--) {
      int chare = order[at];
      subtreeLoads[edges.other(parents[chare], chare)] += subtreeLoads[chare];
      maxLoadPerByte = Math.max(maxLoadPerByte, subtreeLoads[chare] / remaining[parents[chare]]);
    }
    if (!(maxLoadPerByte > 0 && Double.isFinite(maxLoadPerByte))) {
      return 0;
    }
    double scale = STEP_FRACTION / maxLoadPerByte;
    for (int at = 1; at < tree.size(); at++) {
      remaining[parents[order[at]]] -= scale * subtreeLoads[order[at]];
    }
    return scale * tree.spread();
  }
}
