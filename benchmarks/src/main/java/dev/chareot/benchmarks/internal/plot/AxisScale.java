package dev.chareot.benchmarks.internal.plot;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A chart's vertical axis. It runs from zero in round steps or, if the values span a wide range, in
 * powers of ten.
 */
record AxisScale(List<Double> ticks, boolean logarithmic) {
  private static final double WIDE_RANGE = 30;
  private static final int MOST_STEPS = 6;

  static AxisScale over(DoubleSummaryStatistics values) {
    double low = values.getMin();
    double high = values.getMax();
    if (low > 0 && high > WIDE_RANGE * low) {
      IntStream powers =
          IntStream.rangeClosed(
              (int) Math.floor(Math.log10(low)), (int) Math.ceil(Math.log10(high)));
      return new AxisScale(powers.mapToObj(power -> Math.pow(10, power)).toList(), true);
    }
    double step = roundStep((high > 0 ? high : 1) / MOST_STEPS);
    IntStream steps = IntStream.rangeClosed(0, Math.max(1, (int) Math.ceil(high / step)));
    return new AxisScale(steps.mapToObj(count -> count * step).toList(), false);
  }

  /** How far up the axis a value lies, from 0 to 1. */
  double fractionOf(double value) {
    double low = ticks.get(0);
    double high = ticks.get(ticks.size() - 1);
    return logarithmic ? Math.log(value / low) / Math.log(high / low) : value / high;
  }

  private static double roundStep(double least) {
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    return DoubleStream.of(1, 2, 5)
        .map(digit -> digit * power)
        .filter(step -> step >= least)
        .findFirst()
        .orElse(10 * power);
  }
}
