package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.chareot.benchmarks.BenchmarkTarget;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.benchmarks.PairedResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Paired results as JSON. Each has the keys that all benchmarks share, and then its samples and its
 * verdict.
 */
record PairedResultsJson(String name, int rounds, List<Result> results, List<Skipped> skipped) {
  record Result(
      @JsonProperty("case") String name,
      double value,
      String unit,
      double lowest,
      double highest,
      @Nullable String target,
      @Nullable Boolean met,
      Series measured,
      @Nullable Series baseline) {}

  /** One figure in each round. */
  record Series(double median, String unit, List<Double> samples) {}

  record Skipped(@JsonProperty("case") String name, String reason) {}

  static PairedResultsJson of(
      String name, int rounds, List<PairedResult> results, List<PairedGroup.Skipped> skipped) {
    return new PairedResultsJson(
        name,
        rounds,
        results.stream().map(PairedResultsJson::entry).toList(),
        skipped.stream().map(each -> new Skipped(each.name(), each.reason())).toList());
  }

  private static Result entry(PairedResult result) {
    BenchmarkTarget target = result.target();
    return new Result(
        result.name(),
        result.value(),
        result.isRatio() ? "ratio" : result.unit(),
        result.lowest(),
        result.highest(),
        target == null ? null : target.text(),
        target == null ? null : target.isMetBy(result.value()),
        new Series(result.median(), result.unit(), result.samples()),
        result.isRatio()
            ? new Series(result.baselineMedian(), result.unit(), result.baseline())
            : null);
  }
}
