package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Reducer;

/** The built-in reducers of single values. */
public final class Arithmetic {
  private Arithmetic() {}

  private interface OfImmutable<T> extends Reducer<T> {
    @Override
    default T copy(T value) {
      return value;
    }
  }

  /** Reducers of doubles. */
  public enum OfDouble implements OfImmutable<Double> {
    SUM,
    MIN,
    MAX;

    @Override
    public Double combine(Double partial, Double value) {
      return switch (this) {
        case SUM -> partial + value;
        case MIN -> Math.min(partial, value);
        case MAX -> Math.max(partial, value);
      };
    }
  }

  /** Reducers of longs. */
  public enum OfLong implements OfImmutable<Long> {
    SUM,
    MIN,
    MAX;

    @Override
    public Long combine(Long partial, Long value) {
      return switch (this) {
        case SUM -> partial + value;
        case MIN -> Math.min(partial, value);
        case MAX -> Math.max(partial, value);
      };
    }
  }

  /** Reducers of booleans. */
  public enum OfBoolean implements OfImmutable<Boolean> {
    AND,
    OR;

    @Override
    public Boolean combine(Boolean partial, Boolean value) {
      return this == AND ? partial && value : partial || value;
    }
  }
}
