package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;

/** The built-in reducers of single values. */
public final class ScalarReducers {
  private ScalarReducers() {}

  private interface OfImmutable<T> extends Reducer<T> {
    @Override
    default T copy(T value) {
      return value;
    }
  }

  /** Reducers of doubles. */
  @TypeTag("chareot.double-reducer")
  public enum OfDouble implements OfImmutable<Double> {
    @MemberTag(1)
    SUM,
    @MemberTag(2)
    MIN,
    @MemberTag(3)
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
  @TypeTag("chareot.long-reducer")
  public enum OfLong implements OfImmutable<Long> {
    @MemberTag(1)
    SUM,
    @MemberTag(2)
    MIN,
    @MemberTag(3)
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
  @TypeTag("chareot.boolean-reducer")
  public enum OfBoolean implements OfImmutable<Boolean> {
    @MemberTag(1)
    AND,
    @MemberTag(2)
    OR;

    @Override
    public Boolean combine(Boolean partial, Boolean value) {
      return this == AND ? partial && value : partial || value;
    }
  }
}
