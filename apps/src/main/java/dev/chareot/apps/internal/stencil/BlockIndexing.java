package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.Shape;
import java.util.Arrays;

/**
 * Maps one block's points to their numbers in the whole grid, with x fastest. The initial values
 * and the checksum depend on those numbers.
 */
final class BlockIndexing {
  private static final int START_MULTIPLIER = 7919;
  private static final int START_MODULUS = 1009;

  // The constants of SplitMix64, whose every output bit depends on every input bit.
  private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;
  private static final long FIRST_MIXER = 0xBF58476D1CE4E5B9L;
  private static final long SECOND_MIXER = 0x94D049BB133111EBL;

  private final int side;
  private final long[] rowNumbers;

  BlockIndexing(Shape chares, int chare, int side) {
    int[] place = chares.coordinatesOf(chare);
    this.side = side;
    this.rowNumbers = new long[(int) Math.pow(side, place.length - 1)];
    for (int row = 0; row < rowNumbers.length; row++) {
      long number = (long) place[0] * side;
      long stride = 1;
      int rest = row;
      for (int axis = 1; axis < place.length; axis++) {
        stride *= (long) chares.extent(axis - 1) * side;
        number += stride * ((long) place[axis] * side + rest % side);
        rest /= side;
      }
      rowNumbers[row] = number;
    }
  }

  double[] firstValues() {
    double[] values = new double[rowNumbers.length * side];
    Arrays.setAll(values, this::firstValue);
    return values;
  }

  double overlap(double[] values) {
    double sum = 0;
    for (int point = 0; point < values.length; point++) {
      sum += values[point] * firstValue(point);
    }
    return sum;
  }

  /** A sum of one hash for each point, so that blocks of any size add up to the same total. */
  long checksum(double[] values) {
    long sum = 0;
    for (int point = 0; point < values.length; point++) {
      sum += mix(Double.doubleToLongBits(values[point]) + GOLDEN_GAMMA * (number(point) + 1));
    }
    return sum;
  }

  private double firstValue(int point) {
    return (double) (number(point) * START_MULTIPLIER % START_MODULUS) / START_MODULUS;
  }

  private long number(int point) {
    return rowNumbers[point / side] + point % side;
  }

  private static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * FIRST_MIXER;
    mixed = (mixed ^ (mixed >>> 27)) * SECOND_MIXER;
    return mixed ^ (mixed >>> 31);
  }
}
