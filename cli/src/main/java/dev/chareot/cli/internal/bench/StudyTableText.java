package dev.chareot.cli.internal.bench;

import dev.chareot.benchmarks.ResultTable;
import dev.chareot.cli.internal.output.TextColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Formats one table of a study as text: its title, then a row for each point. */
final class StudyTableText {
  private StudyTableText() {}

  static String of(ResultTable table) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row(table.axis(), table.series().stream()));
    for (String point : table.points()) {
      Stream<String> values =
          table.series().stream().map(series -> ResultTable.rounded(table.value(point, series)));
      rows.add(row(point, values));
    }
    return table.title() + " (" + table.unit() + ")\n" + TextColumns.align(rows);
  }

  private static List<String> row(String heading, Stream<String> cells) {
    return Stream.concat(Stream.of(heading), cells).toList();
  }
}
