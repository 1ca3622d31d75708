package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Reducer;
import java.math.BigDecimal;

/** The sum of doubles with no rounding until the end. The runtime keeps its partials as totals. */
public enum ExactSum implements Reducer<Double> {
  INSTANCE;

  /**
   * A sum so far.
   *
   * @param special the sum of the infinities and NaNs, or 0 if there are none
   */
  record Total(BigDecimal finite, double special) {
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
