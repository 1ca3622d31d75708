package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Reducer;

/** The built-in reducers that add arrays element by element. */
public final class ArraySums {
  private ArraySums() {}

  static boolean isOne(Reducer<?> reducer) {
    return reducer instanceof OfDouble || reducer instanceof OfLong;
  }

  private static void requireSameLength(int partial, int value) {
    if (partial != value) {
      throw new IllegalArgumentException(
          "cannot add arrays of lengths " + partial + " and " + value);
    }
  }

  /** Adds arrays of doubles. */
  public enum OfDouble implements Reducer<double[]> {
    INSTANCE;

    @Override
    public double[] copy(double[] value) {
      return value.clone();
    }

    @Override
    public double[] combine(double[] partial, double[] value) {
      requireSameLength(partial.length, value.length);
      for (int i = 0; i < partial.length; i++) {
        partial[i] += value[i];
      }
      return partial;
    }
  }

  /** Adds arrays of longs. */
  public enum OfLong implements Reducer<long[]> {
    INSTANCE;

    @Override
    public long[] copy(long[] value) {
      return value.clone();
    }

    @Override
    public long[] combine(long[] partial, long[] value) {
      requireSameLength(partial.length, value.length);
      for (int i = 0; i < partial.length; i++) {
        partial[i] += value[i];
      }
      return partial;
    }
  }
}
