package dev.chareot.cli.internal.run;

import dev.chareot.machine.Prediction;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats the table that is printed after a run, with a row for each phase. */
final class PhaseTable {
  private static final String GAP = "  ";
  private static final String LEGEND =
      """
      Measured: loads (unless declared), bytes and times. Modelled: hops and links, on %s.
      Hop-bytes and the busiest link are in bytes a step. Migrations and balance ms are the cost
      of entering a phase; a phase's ms/step leaves balancing out.
      """;

  private static final String PREDICTION_LEGEND =
      """
      Predicted ms is a modelled step on that machine, split into compute/overhead/waiting. There,
      migrations would take %.3f ms in all, and a node would pin at most %,d B.
      """;

  private record Column(String heading, Function<Phase, String> cell) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("steps", PhaseTable::span),
          new Column("imbalance", phase -> format("%.3f", phase.imbalance())),
          new Column("hop-bytes", phase -> format("%,.0f", phase.hopBytes())),
          new Column("hops/byte", phase -> format("%.3f", phase.hopsPerByte())),
          new Column("busiest link", phase -> format("%,.0f", phase.maxLinkBytes())),
          new Column("migrations", phase -> format("%,d", phase.migrations())),
          new Column("balance ms", phase -> format("%.1f", phase.balanceMs())),
          new Column(
              "ms/step",
              phase -> phase.steps() == 0 ? "-" : format("%.3f", phase.wallMsPerStep())));

  private static final List<Column> PREDICTED =
      List.of(
          predicted("predicted ms", step -> format("%.3f", step.stepMs())),
          predicted("split %", PhaseTable::split));

  private PhaseTable() {}

  /** The table with its heading and notes, as lines of text. */
  static String of(RunReport<?> report) {
    return String.join(
        "\n",
        heading(report),
        rows(report.phases()),
        totals(report),
        LEGEND.formatted(report.machine()) + predictionNotes(report.phases()));
  }

  private static Column predicted(String heading, Function<Prediction, String> cell) {
    return new Column(heading, phase -> phase.prediction().map(cell).orElse("-"));
  }

  private static String split(Prediction step) {
    double percent = step.stepMs() == 0 ? 0 : 100 / step.stepMs();
    return format(
        "%.0f/%.0f/%.0f",
        percent * step.computeMs(), percent * step.overheadMs(), percent * step.waitingMs());
  }

  private static List<Prediction> predictions(List<Phase> phases) {
    return phases.stream().flatMap(phase -> phase.prediction().stream()).toList();
  }

  private static String predictionNotes(List<Phase> phases) {
    List<Prediction> steps = predictions(phases);
    if (steps.isEmpty()) {
      return "";
    }
    return format(
        PREDICTION_LEGEND,
        steps.stream().mapToDouble(Prediction::moveMs).sum(),
        steps.stream().mapToLong(Prediction::peakPinnedBytes).max().orElseThrow());
  }

  private static String heading(RunReport<?> report) {
    return format(
        "machine %s, processors %,d, workers %d, chares %,d",
        report.machine(), report.machine().processors(), report.workers(), report.chares());
  }

  private static String rows(List<Phase> phases) {
    List<StringJoiner> rows =
        Stream.generate(() -> new StringJoiner(GAP)).limit(phases.size() + 1L).toList();
    Stream<Column> predicted = predictions(phases).isEmpty() ? Stream.of() : PREDICTED.stream();
    for (Column column : Stream.concat(COLUMNS.stream(), predicted).toList()) {
      List<String> cells =
          Stream.concat(Stream.of(column.heading()), phases.stream().map(column.cell())).toList();
      int width = cells.stream().mapToInt(String::length).max().orElseThrow();
      for (int row = 0; row < cells.size(); row++) {
        rows.get(row).add(" ".repeat(width - cells.get(row).length()) + cells.get(row));
      }
    }
    return rows.stream().map(StringJoiner::toString).collect(Collectors.joining("\n"));
  }

  private static String totals(RunReport<?> report) {
    String apart =
        format(
            "Not in hop-bytes, over the whole run: broadcasts %,.0f B, reductions %,.0f B,"
                + " migrations %,d B.",
            overAllSteps(report, Phase::broadcastBytes),
            overAllSteps(report, Phase::reductionBytes),
            report.phases().stream().mapToLong(Phase::migrationBytes).sum());
    if (report.steps() == 0) {
      return apart;
    }
    return format(
        "%.3f ms/step over the second half of the run, balancing included.\n%s",
        report.wallMsPerStep(), apart);
  }

  private static double overAllSteps(RunReport<?> report, ToDoubleFunction<Phase> perStep) {
    return report.phases().stream()
        .mapToDouble(phase -> perStep.applyAsDouble(phase) * Math.max(1, phase.steps()))
        .sum();
  }

  private static String span(Phase phase) {
    return phase.steps() == 0 ? "-" : phase.step() + "-" + (phase.step() + phase.steps());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
