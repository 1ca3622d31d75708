package dev.chareot.apps.internal.stencil;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The arithmetic of one step on one block.
 *
 * <p>A block keeps only its own points. For a step they are copied, with the halo round them, into
 * a padded cube that belongs to the thread and so stays in its cache. Every point adds its
 * neighbours in the same order, so no bit of the field depends on where the grid is cut.
 */
final class StencilKernel {
  /**
   * The number of points that are summed side by side, so that each addition need not wait for the
   * one before.
   */
  private static final int LANES = 4;

  private final int side;
  private final List<int[]> directions;
  private final List<BoxRegion> faces;
  private final List<BoxRegion> halos;
  private final BoxRegion interior;
  private final int[] offsets;

  @SuppressWarnings("ThreadLocalUsage") // The buffer is sized for this kernel, and freed with it.
  private final ThreadLocal<double[]> paddedCube;

  StencilKernel(int dimensions, int side, List<int[]> directions) {
    this.side = side;
    this.directions = directions;
    this.faces = directions.stream().map(this::faceTowards).toList();
    this.halos = directions.stream().map(this::haloTowards).toList();
    this.interior = haloTowards(new int[dimensions]);
    int centre = interior.rowStarts()[0];
    this.offsets = directions.stream().mapToInt(way -> paddedIndex(way) - centre).toArray();
    int paddedPoints = (int) Math.pow(side + 2, dimensions);
    this.paddedCube = ThreadLocal.withInitial(() -> new double[paddedPoints]);
  }

  int side() {
    return side;
  }

  int points() {
    return offsets.length + 1;
  }

  int neighbours() {
    return offsets.length;
  }

  int[] direction(int neighbour) {
    return directions.get(neighbour);
  }

  /** The number by which a neighbour knows this block: that of the opposite direction. */
  int opposite(int neighbour) {
    return neighbours() - 1 - neighbour;
  }

  /** A copy of the points that a neighbour needs. */
  double[] face(double[] block, int neighbour) {
    return faces.get(neighbour).read(block);
  }

  /**
   * Advances a block by one step. Extra sweeps only add load: they repeat the work and give the
   * same values.
   */
  void relax(double[] block, List<double[]> received, int sweeps) {
    double[] padded = paddedCube.get();
    interior.write(block, padded);
    for (int neighbour = 0; neighbour < neighbours(); neighbour++) {
      halos.get(neighbour).write(received.get(neighbour), padded);
    }
    int[] rows = interior.rowStarts();
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int row = 0; row < rows.length; row++) {
        relaxRow(padded, rows[row], block, row * side);
      }
    }
  }

  private void relaxRow(double[] padded, int from, double[] block, int to) {
    int x = 0;
    for (; x + LANES <= side; x += LANES) {
      relaxLanes(padded, from + x, block, to + x);
    }
    for (; x < side; x++) {
      double sum = padded[from + x];
      for (int offset : offsets) {
        sum += padded[from + x + offset];
      }
      block[to + x] = sum / points();
    }
  }

  private void relaxLanes(double[] padded, int from, double[] block, int to) {
    double first = padded[from];
    double second = padded[from + 1];
    double third = padded[from + 2];
    double fourth = padded[from + 3];
    for (int offset : offsets) {
      int at = from + offset;
      first += padded[at];
      second += padded[at + 1];
      third += padded[at + 2];
      fourth += padded[at + 3];
    }
    double points = points();
    block[to] = first / points;
    block[to + 1] = second / points;
    block[to + 2] = third / points;
    block[to + 3] = fourth / points;
  }

  private BoxRegion faceTowards(int[] direction) {
    int[] corner = IntStream.of(direction).map(move -> move > 0 ? side - 1 : 0).toArray();
    return BoxRegion.of(side, corner, sizeTowards(direction));
  }

  private BoxRegion haloTowards(int[] direction) {
    int[] corner = IntStream.of(direction).map(move -> move > 0 ? side + 1 : move + 1).toArray();
    return BoxRegion.of(side + 2, corner, sizeTowards(direction));
  }

  private int[] sizeTowards(int[] direction) {
    return IntStream.of(direction).map(move -> move == 0 ? side : 1).toArray();
  }

  /** The index in the padded cube of the point at an offset from the block's first point. */
  private int paddedIndex(int[] offset) {
    int index = 0;
    for (int axis = offset.length - 1; axis >= 0; axis--) {
      index = index * (side + 2) + offset[axis] + 1;
    }
    return index;
  }
}
