package dev.chareot.runtime;

import dev.chareot.runtime.internal.collectives.ArraySumReducers;
import dev.chareot.runtime.internal.collectives.ConcatReducer;
import dev.chareot.runtime.internal.collectives.ExactSumReducer;
import dev.chareot.runtime.internal.collectives.ScalarReducers;
import java.util.List;

/** The built-in reducers. Those over arrays work element by element, on arrays of one length. */
public final class Reducers {
  /** The sum, whose last bits depend on the mapping and the order of messages. */
  public static final Reducer<Double> SUM = ScalarReducers.OfDouble.SUM;

  /** The exact sum, rounded once, and so the same under any mapping. */
  public static final Reducer<Double> EXACT_SUM = ExactSumReducer.INSTANCE;

  /** The least value. */
  public static final Reducer<Double> MIN = ScalarReducers.OfDouble.MIN;

  /** The greatest value. */
  public static final Reducer<Double> MAX = ScalarReducers.OfDouble.MAX;

  /** The sum, which wraps round on overflow. */
  public static final Reducer<Long> SUM_LONG = ScalarReducers.OfLong.SUM;

  /** The least value. */
  public static final Reducer<Long> MIN_LONG = ScalarReducers.OfLong.MIN;

  /** The greatest value. */
  public static final Reducer<Long> MAX_LONG = ScalarReducers.OfLong.MAX;

  /** Whether every value is true. */
  public static final Reducer<Boolean> AND = ScalarReducers.OfBoolean.AND;

  /** Whether any value is true. */
  public static final Reducer<Boolean> OR = ScalarReducers.OfBoolean.OR;

  /** Sums, whose last bits depend on the mapping and the order of messages. */
  public static final Reducer<double[]> SUM_ARRAY = ArraySumReducers.OfDouble.INSTANCE;

  /** Sums, which wrap round on overflow. In fixed point they are the same under any mapping. */
  public static final Reducer<long[]> SUM_LONG_ARRAY = ArraySumReducers.OfLong.INSTANCE;

  private Reducers() {}

  /** Joins lists of immutable elements, in no promised order. */
  public static <T> Reducer<List<T>> concat() {
    return new ConcatReducer<>();
  }
}
