package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The offsets from a point to its neighbours in a stencil. A block's neighbouring blocks are at the
 * same offsets.
 */
final class StencilOffsets {
  private StencilOffsets() {}

  /**
   * The offsets of the stencil with this many points, without its centre. They are in ascending
   * order of their coordinates, so that opposite offsets are equally far from the two ends of the
   * list.
   */
  static List<int[]> forPoints(int dimensions, int points) {
    List<Long> counts = validCounts(dimensions);
    int axes = counts.indexOf((long) points) + 1;
    if (axes == 0) {
      String valid = counts.stream().map(String::valueOf).collect(Collectors.joining(", "));
      throw new BadInputException(
          "--points %d is no stencil on a %d-dimensional grid; the valid counts are: %s"
              .formatted(points, dimensions, valid));
    }
    List<int[]> directions = new ArrayList<>();
    extend(new int[dimensions], dimensions - 1, axes, directions);
    directions.remove(directions.size() / 2);
    return directions;
  }

  /**
   * The sizes of the valid stencils: those whose points differ from the centre along at most 1, 2,
   * ... axes.
   */
  private static List<Long> validCounts(int dimensions) {
    List<Long> counts = new ArrayList<>();
    long total = 1;
    long exactly = 1;
    for (int axes = 1; axes <= dimensions; axes++) {
      exactly = exactly * 2 * (dimensions - axes + 1) / axes;
      total += exactly;
      counts.add(total);
    }
    return counts;
  }

  private static void extend(int[] offset, int axis, int axesLeft, List<int[]> found) {
    if (axesLeft < 0) {
      return;
    }
    if (axis < 0) {
      found.add(offset.clone());
      return;
    }
    for (int move = -1; move <= 1; move++) {
      offset[axis] = move;
      extend(offset, axis - 1, axesLeft - Math.abs(move), found);
    }
  }
}
