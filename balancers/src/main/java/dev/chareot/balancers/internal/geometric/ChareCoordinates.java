package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/**
 * A point for each chare. A chare without coordinates gets the mean of its peers'. If no chare has
 * any, they come from a {@link GraphEmbedding}.
 */
public final class ChareCoordinates {
  /** Further axes are ignored. */
  private static final int MOST_AXES = 6;

  private final double[][] axes;

  private ChareCoordinates(double[][] axes) {
    this.axes = axes;
  }

  public static ChareCoordinates of(LoadGraph graph) {
    int dimensions =
        IntStream.range(0, graph.chares()).map(c -> graph.coordinates(c).length).max().orElse(0);
    if (dimensions == 0) {
      return new ChareCoordinates(GraphEmbedding.of(ChareAdjacency.of(graph)));
    }
    ChareCoordinates coordinates =
        new ChareCoordinates(new double[Math.min(dimensions, MOST_AXES)][graph.chares()]);
    BitSet located = coordinates.copyGiven(graph);
    if (located.cardinality() < graph.chares()) {
      coordinates.spread(located, ChareAdjacency.of(graph));
    }
    return coordinates;
  }

  public int dimensions() {
    return axes.length;
  }

  public double along(int axis, int chare) {
    return axes[axis][chare];
  }

  /** The range of some chares along an axis. */
  public DoubleSummaryStatistics range(int axis, IntStream chares) {
    return chares.mapToDouble(chare -> axes[axis][chare]).summaryStatistics();
  }

  /** The length of {@link #range}. */
  public double extent(int axis, IntStream chares) {
    DoubleSummaryStatistics range = range(axis, chares);
    return range.getMax() - range.getMin();
  }

  private BitSet copyGiven(LoadGraph graph) {
    BitSet located = new BitSet();
    for (int chare = 0; chare < graph.chares(); chare++) {
      double[] point = graph.coordinates(chare);
      located.set(chare, point.length > 0);
      for (int axis = 0; axis < Math.min(point.length, axes.length); axis++) {
        axes[axis][chare] = point[axis];
      }
    }
    return located;
  }

  /**
   * Gives points to the chares that lack them, working outward from those that have one. A chare
   * that is never reached stays at the origin.
   */
  private void spread(BitSet located, ChareAdjacency adjacency) {
    double[] extents =
        IntStream.range(0, axes.length).mapToDouble(a -> extent(a, located.stream())).toArray();
    int[] front = located.stream().toArray();
    while (front.length > 0) {
      IntStream.Builder peers = IntStream.builder();
      Arrays.stream(front).forEach(chare -> adjacency.forEachPeer(chare, peers));
      front = peers.build().filter(chare -> !located.get(chare)).distinct().toArray();
      for (int chare : front) {
        IntStream.Builder around = IntStream.builder();
        adjacency.forEachPeer(chare, around);
        averageOver(chare, around.build().filter(located::get).toArray(), extents);
      }
      Arrays.stream(front).forEach(located::set);
    }
  }

  /**
   * Puts a chare at the mean of its peers. Peers more than half the space away from the first are
   * left out, since they probably lie across a periodic boundary.
   */
  private void averageOver(int chare, int[] peers, double[] extents) {
    for (int axis = 0; axis < axes.length; axis++) {
      double[] values = axes[axis];
      double first = values[peers[0]];
      double reach = extents[axis] / 2;
      values[chare] =
          Arrays.stream(peers)
              .mapToDouble(peer -> values[peer])
              .filter(value -> Math.abs(value - first) <= reach)
              .average()
              .orElse(first);
    }
  }
}
