package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.LowerBound;
import dev.chareot.cli.internal.output.PredictionJson;
import dev.chareot.cli.internal.output.TextColumns;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Formats a comparison as text, with a line for each strategy. */
final class ComparisonTable {
  private static final List<String> HEADINGS =
      List.of(
          "balancer",
          "hop-bytes",
          "hops/byte",
          "imbalance",
          "busiest link",
          "migrations",
          "time ms");
  private static final List<String> PREDICTED =
      List.of("predicted ms", "compute", "overhead", "waiting");
  private static final String PREDICTED_NOTE =
      "Predicted ms is a modelled step, replayed from the recording; its parts follow it.\n";
  private static final double WHOLE_FROM = 1000;
  private static final int SMALL_DIGITS = 4;

  private ComparisonTable() {}

  static String of(BalancerComparison comparison) {
    List<List<String>> rows = new ArrayList<>();
    MappingScores current = comparison.current();
    if (current != null) {
      rows.add(row("(current)", current));
    }
    for (BalancerComparison.Result result : comparison.results()) {
      MappingScores scores = result.scores();
      rows.add(
          scores == null ? List.of(result.balancer(), "failed") : row(result.balancer(), scores));
    }
    LowerBound bound = comparison.lowerBound();
    if (bound != null) {
      rows.add(List.of("(lower bound)", bytes(bound.hopBytes()), "", ratio(bound.imbalance())));
    }
    boolean predicted = rows.stream().anyMatch(row -> row.size() > HEADINGS.size());
    rows.add(
        0, Stream.concat(HEADINGS.stream(), predicted ? PREDICTED.stream() : Stream.of()).toList());
    return title(comparison)
        + TextColumns.align(rows)
        + footnote(comparison)
        + (predicted ? PREDICTED_NOTE : "");
  }

  private static String title(BalancerComparison comparison) {
    String phase = comparison.phase() == null ? "" : ", phase " + comparison.phase();
    return "%s%s: %d chares on %s, %d processors\n\n"
        .formatted(
            comparison.graph(),
            phase,
            comparison.chares(),
            comparison.machine(),
            comparison.processors());
  }

  private static String footnote(BalancerComparison comparison) {
    LowerBound bound = comparison.lowerBound();
    String scope =
        bound == null
            ? ""
            : "The bound on hop-bytes holds up to an imbalance of %s.\n"
                .formatted(ratio(bound.withinImbalance()));
    return "\nTraffic is modelled, for one step; time is measured.\n" + scope;
  }

  private static List<String> row(String name, MappingScores scores) {
    Stream<String> cells =
        Stream.of(
            name,
            bytes(scores.hopBytes()),
            ratio(scores.hopsPerByte()),
            ratio(scores.imbalance()),
            bytes(scores.maxLinkBytes()),
            Integer.toString(scores.migrations()),
            String.format(Locale.ROOT, "%.1f", scores.balanceMs()));
    return Stream.concat(
            cells, Stream.ofNullable(scores.prediction()).flatMap(ComparisonTable::times))
        .toList();
  }

  private static Stream<String> times(PredictionJson step) {
    return DoubleStream.of(
            step.predictedStepMs(),
            step.predictedComputeMs(),
            step.predictedOverheadMs(),
            step.predictedWaitingMs())
        .mapToObj(ComparisonTable::ratio);
  }

  /**
   * Formats a byte count. Small ones keep their decimals, since a matrix's weights may be far below
   * 1.
   */
  private static String bytes(double amount) {
    if (amount >= WHOLE_FROM || !Double.isFinite(amount)) {
      return String.format(Locale.ROOT, "%.0f", amount);
    }
    return new BigDecimal(amount, new MathContext(SMALL_DIGITS))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static String ratio(double value) {
    return String.format(Locale.ROOT, "%.3f", value);
  }
}
