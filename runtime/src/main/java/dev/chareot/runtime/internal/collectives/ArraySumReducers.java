package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;

/** The built-in reducers that add arrays element by element. */
public final class ArraySumReducers {
  private ArraySumReducers() {}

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
  @TypeTag("chareot.double-array-sum")
  public enum OfDouble implements Reducer<double[]> {
    @MemberTag(1)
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
  @TypeTag("chareot.long-array-sum")
  public enum OfLong implements Reducer<long[]> {
    @MemberTag(1)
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
