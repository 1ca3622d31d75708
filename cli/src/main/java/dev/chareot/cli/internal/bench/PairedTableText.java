package dev.chareot.cli.internal.bench;

import dev.chareot.benchmarks.BenchmarkTarget;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.benchmarks.PairedResult;
import dev.chareot.cli.internal.output.TextColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Formats one group of paired cases as text: its description, a row for each result, and a line for
 * each skipped case.
 */
final class PairedTableText {
  private static final List<String> HEADINGS =
      List.of("case", "median", "baseline", "unit", "ratio", "range of rounds", "target", "");

  private PairedTableText() {}

  static String of(PairedGroup group, List<PairedResult> results) {
    StringBuilder text = new StringBuilder(group.description()).append('\n');
    if (!results.isEmpty()) {
      List<List<String>> rows =
          Stream.concat(Stream.of(HEADINGS), results.stream().map(PairedTableText::row)).toList();
      TextColumns.align(rows)
          .lines()
          .forEach(line -> text.append(line.stripTrailing()).append('\n'));
    }
    for (PairedGroup.Skipped each : group.skipped()) {
      text.append(each.name()).append(" is skipped: ").append(each.reason()).append('\n');
    }
    return text.toString();
  }

  private static List<String> row(PairedResult result) {
    List<String> cells = new ArrayList<>();
    cells.add(result.name());
    cells.add(number(result.median()));
    cells.add(result.isRatio() ? number(result.baselineMedian()) : "");
    cells.add(result.unit());
    cells.add(result.isRatio() ? number(result.value()) : "");
    cells.add(number(result.lowest()) + " to " + number(result.highest()));
    BenchmarkTarget target = result.target();
    if (target != null) {
      cells.add(target.text());
      cells.add(target.isMetBy(result.value()) ? "met" : "missed");
    }
    return cells;
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.3f", value);
  }
}
