package dev.chareot.benchmarks;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The samples of one case beside those of its baseline. Samples at the same index come from the
 * same round.
 *
 * @param unit the unit of the samples
 * @param baseline empty if the case is a figure by itself, and not a ratio
 * @param target the bound on {@link #value}, or null if the case is only shown
 */
public record PairedResult(
    String name,
    String unit,
    List<Double> samples,
    List<Double> baseline,
    @Nullable BenchmarkTarget target) {
  public PairedResult {
    samples = List.copyOf(samples);
    baseline = List.copyOf(baseline);
    if (samples.isEmpty() || (!baseline.isEmpty() && baseline.size() != samples.size())) {
      throw new IllegalArgumentException(
          samples.size() + " samples do not pair with " + baseline.size());
    }
  }

  /** Whether the case has a baseline. */
  public boolean isRatio() {
    return !baseline.isEmpty();
  }

  /** The median of the case's own samples. */
  public double median() {
    return medianOf(samples);
  }

  /** The median of the baseline, which the case must have. */
  public double baselineMedian() {
    return medianOf(baseline);
  }

  /** The figure that the target judges: the median, over the baseline's if there is one. */
  public double value() {
    return isRatio() ? median() / baselineMedian() : median();
  }

  /** The least value that one round gives by itself. */
  public double lowest() {
    return roundValues().min().orElseThrow();
  }

  /** The greatest value that one round gives by itself. */
  public double highest() {
    return roundValues().max().orElseThrow();
  }

  private DoubleStream roundValues() {
    return IntStream.range(0, samples.size())
        .mapToDouble(round -> samples.get(round) / (isRatio() ? baseline.get(round) : 1));
  }

  private static double medianOf(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
