package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** A point for each chare: its own, its peers' if it has none, or one drawn from the graph. */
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
    ChareCoordinates places =
        new ChareCoordinates(new double[Math.min(dimensions, MOST_AXES)][graph.chares()]);
    BitSet located = places.copyGiven(graph);
    if (located.cardinality() < graph.chares()) {
      places.spread(located, ChareAdjacency.of(graph));
    }
    return places;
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

  /** Works outward from the located chares. Those that it never reaches stay at the origin. */
  private void spread(BitSet located, ChareAdjacency wiring) {
    double[] extents =
        IntStream.range(0, axes.length).mapToDouble(a -> extent(a, located.stream())).toArray();
    int[] front = located.stream().toArray();
    while (front.length > 0) {
      IntStream.Builder peers = IntStream.builder();
      Arrays.stream(front).forEach(chare -> wiring.forEachPeer(chare, peers));
      front = peers.build().filter(chare -> !located.get(chare)).distinct().toArray();
      for (int chare : front) {
        IntStream.Builder around = IntStream.builder();
        wiring.forEachPeer(chare, around);
        putAmong(chare, around.build().filter(located::get).toArray(), extents);
      }
      Arrays.stream(front).forEach(located::set);
    }
  }

  /** Peers more than half the space from the first are taken to lie across a periodic boundary. */
  private void putAmong(int chare, int[] peers, double[] extents) {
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
