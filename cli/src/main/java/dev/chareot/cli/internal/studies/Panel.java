package dev.chareot.cli.internal.studies;

import static java.util.Objects.requireNonNull;

import dev.chareot.cli.internal.output.Columns;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One table and its plot: a value for each series at each point of an axis. */
public final class Panel {
  private static final int DIGITS = 4;

  private final String title;
  private final String axis;
  private final String unit;
  private final Map<String, Map<String, Double>> rows = new LinkedHashMap<>();

  Panel(String title, String axis, String unit) {
    this.title = title;
    this.axis = axis;
    this.unit = unit;
  }

  void add(Object point, String series, double value) {
    rows.computeIfAbsent(point.toString(), first -> new LinkedHashMap<>()).put(series, value);
  }

  String title() {
    return title;
  }

  String axis() {
    return axis;
  }

  String unit() {
    return unit;
  }

  List<String> points() {
    return List.copyOf(rows.keySet());
  }

  List<String> series() {
    return rows.values().stream().flatMap(row -> row.keySet().stream()).distinct().toList();
  }

  double value(String point, String series) {
    return requireNonNull(requireNonNull(rows.get(point)).get(series));
  }

  DoubleStream values() {
    return rows.values().stream().flatMap(row -> row.values().stream()).mapToDouble(value -> value);
  }

  /** The title, and a row for each point. */
  public String table() {
    List<List<String>> cells = new ArrayList<>();
    cells.add(Stream.concat(Stream.of(axis), series().stream()).toList());
    rows.forEach(
        (point, row) ->
            cells.add(
                Stream.concat(Stream.of(point), row.values().stream().map(Panel::rounded))
                    .toList()));
    return title + " (" + unit + ")\n" + Columns.align(cells);
  }

  static String rounded(double value) {
    return new BigDecimal(value, new MathContext(DIGITS)).stripTrailingZeros().toPlainString();
  }
}
