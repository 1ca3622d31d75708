package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;
import java.math.BigDecimal;

/**
 * The built-in reducer that adds doubles with no rounding until the end. The runtime keeps its
 * partial results as exact {@link Total} values.
 */
@TypeTag("chareot.exact-sum")
public enum ExactSumReducer implements Reducer<Double> {
  @MemberTag(1)
  INSTANCE;

  /**
   * A sum so far.
   *
   * @param special the sum of the infinities and NaNs, or 0 if there are none
   */
  @TypeTag("chareot.exact-sum-total")
  record Total(@MemberTag(1) BigDecimal finite, @MemberTag(2) double special) {
    Total plus(Total other) {
      return new Total(finite.add(other.finite), special + other.special);
    }

    double rounded() {
      return special == 0 ? finite.doubleValue() : special;
    }
  }

  static Total start(double value) {
    return Double.isFinite(value)
        ? new Total(new BigDecimal(value), 0)
        : new Total(BigDecimal.ZERO, value);
  }

  @Override
  public Double copy(Double value) {
    return value;
  }

  @Override
  public Double combine(Double partial, Double value) {
    return partial + value;
  }
}
