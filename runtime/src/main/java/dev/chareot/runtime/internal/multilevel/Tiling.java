package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.Shape;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a grid of chares into boxes, and each box in half along each axis into tiles. Clusters that
 * grow along edges would be ragged, but boxes are a grid again, which a strategy can fold onto the
 * machine as it would the chares.
 */
public final class Tiling {
  private final Shape grid;
  private final Shape boxes;
  private final Shape tiles;

  /**
   * Chooses the most boxes up to a number, as near to cubes as equal blocks for the processors
   * allow.
   */
  public Tiling(Shape grid, int processors, int mostBoxes) {
    this.grid = grid;
    int[] counts = new int[grid.dimensions()];
    Arrays.fill(counts, 1);
    equalBlocks(0, processors)
        .min(Comparator.comparingDouble(this::surface))
        .ifPresent(
            blocks -> {
              System.arraycopy(blocks, 0, counts, 0, counts.length);
              // Where there is room, the cuts include those of other folds, which may suit the
              // machine better.
              grow(
                  counts,
                  mostBoxes,
                  axis ->
                      counts[axis]
                          * leastFactor(common(grid.extent(axis), processors) / counts[axis]));
            });
    int[] blocks = counts.clone();
    grow(counts, mostBoxes, axis -> counts[axis] + blocks[axis]);
    boxes = Shape.of(counts);
    tiles =
        Shape.of(
            IntStream.range(0, counts.length)
                .map(axis -> counts[axis] * (2 * counts[axis] <= grid.extent(axis) ? 2 : 1))
                .toArray());
  }

  /** Every way to cut the axes from one on into so many equal blocks, as a count for each axis. */
  private Stream<int[]> equalBlocks(int axis, int blocks) {
    if (axis == grid.dimensions()) {
      return blocks == 1 ? Stream.of(new int[axis]) : Stream.empty();
    }
    int common = common(grid.extent(axis), blocks);
    return IntStream.rangeClosed(1, common)
        .filter(count -> common % count == 0)
        .boxed()
        .flatMap(
            count -> equalBlocks(axis + 1, blocks / count).map(rest -> with(rest, axis, count)));
  }

  private static int[] with(int[] counts, int axis, int count) {
    counts[axis] = count;
    return counts;
  }

  private double surface(int[] counts) {
    return IntStream.range(0, counts.length)
        .mapToDouble(axis -> (double) counts[axis] / grid.extent(axis))
        .sum();
  }

  private static int common(int first, int second) {
    return BigInteger.valueOf(first).gcd(BigInteger.valueOf(second)).intValue();
  }

  private static int leastFactor(int number) {
    return IntStream.rangeClosed(2, number)
        .filter(factor -> number % factor == 0)
        .findFirst()
        .orElse(1);
  }

  /**
   * Raises the count of the axis whose boxes are longest to its next value, for as long as any
   * fits.
   */
  private void grow(int[] counts, int mostBoxes, IntUnaryOperator next) {
    while (true) {
      long all = Shape.of(counts).size();
      Optional<Integer> longest =
          IntStream.range(0, counts.length)
              .filter(
                  axis ->
                      next.applyAsInt(axis) > counts[axis]
                          && next.applyAsInt(axis) <= grid.extent(axis))
              .filter(axis -> all / counts[axis] * next.applyAsInt(axis) <= mostBoxes)
              .boxed()
              .max(Comparator.comparingDouble(axis -> (double) grid.extent(axis) / counts[axis]));
      if (longest.isEmpty()) {
        return;
      }
      counts[longest.get()] = next.applyAsInt(longest.get());
    }
  }

  double[] positionOf(int index) {
    return Arrays.stream(grid.coordinatesOf(index)).asDoubleStream().toArray();
  }

  /** The tile of the chare with an index. */
  int tileOf(int index) {
    return scaled(index, grid, tiles);
  }

  int boxOf(int tile) {
    return scaled(tile, tiles, boxes);
  }

  private static int scaled(int index, Shape fine, Shape coarse) {
    int[] place = fine.coordinatesOf(index);
    Arrays.setAll(
        place, axis -> (int) ((long) place[axis] * coarse.extent(axis) / fine.extent(axis)));
    return coarse.indexOf(place);
  }
}
