package dev.chareot.cli.internal.run;

import dev.chareot.machine.Prediction;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats the table that is printed after a run, with a row for each phase. */
final class PhaseTable {
  private static final String GAP = "  ";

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

  /** The table, between its heading and the run's summary, as lines of text. */
  static String of(RunReport<?> report) {
    StringJoiner lines = new StringJoiner("\n", "", "\n");
    lines.add(heading(report)).add(rows(report.phases()));
    report.summary().map(SummaryLines::of).orElse(List.of()).forEach(lines::add);
    return lines.toString();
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

  private static String heading(RunReport<?> report) {
    return format(
        "machine %s, processors %,d, workers %d, chares %,d\n(hops, links and predictions are modelled; times and bytes are measured)",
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

  private static String span(Phase phase) {
    return phase.steps() == 0 ? "-" : phase.step() + "-" + (phase.step() + phase.steps());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
