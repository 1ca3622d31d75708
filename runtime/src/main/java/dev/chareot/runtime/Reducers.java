package dev.chareot.runtime;

import dev.chareot.runtime.internal.collectives.Arithmetic;
import dev.chareot.runtime.internal.collectives.ArraySums;
import dev.chareot.runtime.internal.collectives.Concatenation;
import dev.chareot.runtime.internal.collectives.ExactSum;
import java.util.List;

/** The built-in reducers. Those over arrays work element by element, on arrays of one length. */
public final class Reducers {
  /** The sum, whose last bits depend on the mapping and the order of messages. */
  public static final Reducer<Double> SUM = Arithmetic.OfDouble.SUM;

  /** The exact sum, rounded once, and so the same under any mapping. */
  public static final Reducer<Double> EXACT_SUM = ExactSum.INSTANCE;

  /** The least value. */
  public static final Reducer<Double> MIN = Arithmetic.OfDouble.MIN;

  /** The greatest value. */
  public static final Reducer<Double> MAX = Arithmetic.OfDouble.MAX;

  /** The sum, which wraps round on overflow. */
  public static final Reducer<Long> SUM_LONG = Arithmetic.OfLong.SUM;

  /** The least value. */
  public static final Reducer<Long> MIN_LONG = Arithmetic.OfLong.MIN;

  /** The greatest value. */
  public static final Reducer<Long> MAX_LONG = Arithmetic.OfLong.MAX;

  /** Whether every value is true. */
  public static final Reducer<Boolean> AND = Arithmetic.OfBoolean.AND;

  /** Whether any value is true. */
  public static final Reducer<Boolean> OR = Arithmetic.OfBoolean.OR;

  /** Sums, whose last bits depend on the mapping and the order of messages. */
  public static final Reducer<double[]> SUM_ARRAY = ArraySums.OfDouble.INSTANCE;

  /** Sums, which wrap round on overflow. In fixed point they are the same under any mapping. */
  public static final Reducer<long[]> SUM_LONG_ARRAY = ArraySums.OfLong.INSTANCE;

  private Reducers() {}

  /** Joins lists of immutable elements, in no promised order. */
  public static <T> Reducer<List<T>> concat() {
    return new Concatenation<>();
  }
}
