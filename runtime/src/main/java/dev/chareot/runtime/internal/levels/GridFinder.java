package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.multilevel.TiledGrid;
import dev.chareot.runtime.internal.multilevel.Tiling;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds out whether a run is a stencil: whether nearly all its chares are those of its largest
 * array, and talk to their neighbours there. An array of one dimension may number a grid row by
 * row, whose strides then show in whom its first chare sends to.
 */
final class GridFinder {
  /** The most targets of the first chare that are looked at. */
  private static final int OFFSETS = 128;

  /** Neighbours are at most this far apart along each axis. */
  private static final int REACH = 2;

  private static final double LEAST_NEAR_SHARE = 0.9;

  /** Chares outside the array may be one part in so many of the coarse graph. */
  private static final int PARTS_PER_STRAY = 8;

  private final JvmFigures figures;
  private final int firstName;
  private final Shape declared;

  private GridFinder(JvmFigures figures, int firstName, Shape declared) {
    this.figures = figures;
    this.firstName = firstName;
    this.declared = declared;
  }

  /** This JVM's share as a grid, if the run is a stencil that is large enough for tiles. */
  static CompletableFuture<Optional<TiledGrid>> tiles(
      Supersteps steps, JvmFigures figures, LargestArray array, int processors, int mostVertices) {
    GridFinder finder = new GridFinder(figures, array.firstName(), array.shape());
    return finder
        .shape(steps)
        .thenCompose(
            grid ->
                steps
                    .sum(finder.count(grid))
                    .thenApply(sums -> finder.tiles(grid, sums, processors, mostVertices)));
  }

  private CompletableFuture<Shape> shape(Supersteps steps) {
    if (declared.dimensions() > 1) {
      return CompletableFuture.completedFuture(declared);
    }
    double[] offsets =
        figures.flows().stream()
            .filter(flow -> indexOfSource(flow.source()) == 0)
            .mapToDouble(flow -> indexOf(flow.target()))
            .filter(offset -> offset > 0)
            .sorted()
            .toArray();
    return steps
        .sum(Arrays.copyOf(offsets, OFFSETS))
        .thenApply(all -> rowByRow(declared.size(), all));
  }

  /**
   * The grid whose strides are among some rising offsets. Each stride divides the next, and the
   * last the size. In a periodic grid the far end of a row comes just before the next stride, and
   * is passed over.
   */
  static Shape rowByRow(int size, double[] offsets) {
    Set<Integer> dividing =
        Arrays.stream(offsets)
            .mapToInt(offset -> (int) offset)
            .filter(offset -> offset > 0 && size % offset == 0)
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
    IntStream.Builder extents = IntStream.builder();
    int stride = 1;
    for (int offset : dividing) {
      if (offset > REACH * stride && offset % stride == 0 && !dividing.contains(offset + stride)) {
        extents.add(offset / stride);
        stride = offset;
      }
    }
    return Shape.of(extents.add(size / stride).build().toArray());
  }

  /** The chares inside the array and outside, and the bytes among the first: near, and in all. */
  private double[] count(Shape grid) {
    long inside = figures.movables().stream().filter(chare -> indexOf(chare.name()) >= 0).count();
    double near = 0;
    double all =
        figures.fanOuts().stream()
            .mapToDouble(fanOut -> fanOut.bytesOut() + fanOut.bytesBack())
            .sum();
    for (JvmFigures.Flow flow : figures.flows()) {
      int from = indexOfSource(flow.source());
      int to = indexOf(flow.target());
      if (from >= 0 && to >= 0) {
        all += flow.bytes();
        near += areNear(grid, from, to) ? flow.bytes() : 0;
      }
    }
    return new double[] {(double) inside, (double) (figures.movables().size() - inside), near, all};
  }

  private static boolean areNear(Shape grid, int first, int second) {
    for (int axis = 0, stride = 1; axis < grid.dimensions(); stride *= grid.extent(axis++)) {
      int extent = grid.extent(axis);
      int apart = Math.abs(first / stride % extent - second / stride % extent);
      if (Math.min(apart, extent - apart) > REACH) {
        return false;
      }
    }
    return true;
  }

  private Optional<TiledGrid> tiles(Shape grid, double[] sums, int processors, int mostVertices) {
    int strays = (int) sums[1];
    if (sums[0] + strays <= mostVertices
        || strays > mostVertices / PARTS_PER_STRAY
        || sums[2] <= LEAST_NEAR_SHARE * sums[3]) {
      return Optional.empty();
    }
    Tiling tiling = new Tiling(grid, processors, mostVertices - strays);
    return Optional.of(
        new TiledGrid(
            tiling, vertex -> vertex < figures.movables().size() ? indexOfSource(vertex) : -1));
  }

  private int indexOfSource(int source) {
    return source < 0 ? -1 : indexOf(figures.movables().get(source).name());
  }

  /** A chare's index in the array, or -1. */
  private int indexOf(long name) {
    return name >= firstName && name - firstName < declared.size() ? (int) (name - firstName) : -1;
  }
}
