package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * The cells of one leaf, and the finite-volume arithmetic on them. The tracer moves to the right.
 *
 * @param start the left edge, in widths of the finest leaves
 * @param width in the same unit; a power of two
 * @param level how many times the ring was halved to make it
 * @param cells the mean density in each cell
 * @param splits the splits counted at this leaf; a merge adds both counts, so none is lost
 */
@TypeTag("adaptive.segment")
record MeshSegment(
    @MemberTag(1) int start,
    @MemberTag(2) int width,
    @MemberTag(3) int level,
    @MemberTag(4) double[] cells,
    @MemberTag(5) long splits) {
  static final int CELLS = 8;
  static final int COARSEST_LEVEL = 3;

  /**
   * The Courant number: the fraction of a finest cell that the tracer crosses in a step. Stability
   * needs at most 1.
   */
  static final double COURANT = 0.75;

  // The gap between these thresholds keeps a leaf from splitting and merging in alternate steps.
  private static final double SPLIT_DENSITY = 1e-6;
  private static final double MERGE_DENSITY = 1e-7;

  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** The start of the next leaf round the ring, whatever its level. */
  int next() {
    return (start + width) % (width << level);
  }

  double outflow() {
    return cells[CELLS - 1];
  }

  boolean needsSplit() {
    return width > 1 && peak() > SPLIT_DENSITY;
  }

  boolean mayMerge() {
    return level > COARSEST_LEVEL && peak() < MERGE_DENSITY;
  }

  boolean isLeftHalf() {
    return start / width % 2 == 0;
  }

  /** This leaf one upwind step later. */
  MeshSegment advance(double inflow) {
    double share = COURANT / width;
    double[] later = new double[CELLS];
    Arrays.setAll(later, i -> cells[i] + share * ((i == 0 ? inflow : cells[i - 1]) - cells[i]));
    return new MeshSegment(start, width, level, later, splits);
  }

  MeshSegment leftHalf() {
    return new MeshSegment(start, width / 2, level + 1, refineCells(0), splits + 1);
  }

  MeshSegment rightHalf() {
    return new MeshSegment(start + width / 2, width / 2, level + 1, refineCells(CELLS / 2), 0);
  }

  MeshSegment merge(MeshSegment right) {
    double[] both = DoubleStream.concat(Arrays.stream(cells), Arrays.stream(right.cells)).toArray();
    double[] means = new double[CELLS];
    Arrays.setAll(means, cell -> (both[2 * cell] + both[2 * cell + 1]) / 2);
    return new MeshSegment(start, 2 * width, level - 1, means, splits + right.splits);
  }

  /** The tracer in this leaf, on a ring of length 1. */
  double mass() {
    return Arrays.stream(cells).sum() / CELLS / (1 << level);
  }

  MeshTotals totals() {
    long hash = ((long) start << Integer.SIZE) + level;
    for (double cell : cells) {
      hash =
          (Long.rotateLeft(hash, Integer.SIZE) + Double.doubleToLongBits(cell)) * HASH_MULTIPLIER;
    }
    return new MeshTotals(1, splits, hash);
  }

  private double[] refineCells(int from) {
    double[] finer = new double[CELLS];
    Arrays.setAll(finer, cell -> cells[from + cell / 2]);
    return finer;
  }

  private double peak() {
    return Arrays.stream(cells).max().orElseThrow();
  }
}
