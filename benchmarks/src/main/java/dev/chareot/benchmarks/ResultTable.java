package dev.chareot.benchmarks;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** One table of a study's results: a value for each series at each point of an axis. */
public final class ResultTable {
  private static final int DIGITS = 4;

  private final String title;
  private final String axis;
  private final String unit;
  private final Map<String, Map<String, Double>> rows = new LinkedHashMap<>();

  /** Creates an empty table, given the name of its axis and the unit of its values. */
  public ResultTable(String title, String axis, String unit) {
    this.title = title;
    this.axis = axis;
    this.unit = unit;
  }

  /** Sets one value. Points and series keep the order in which they were first added. */
  public void add(Object point, String series, double value) {
    rows.computeIfAbsent(point.toString(), first -> new LinkedHashMap<>()).put(series, value);
  }

  /** What the table shows. */
  public String title() {
    return title;
  }

  /** What the points are, such as processors or bytes. */
  public String axis() {
    return axis;
  }

  /** The unit of every value. */
  public String unit() {
    return unit;
  }

  /** The labels of the rows. */
  public List<String> points() {
    return List.copyOf(rows.keySet());
  }

  /** The labels of the columns. */
  public List<String> series() {
    return rows.values().stream().flatMap(row -> row.keySet().stream()).distinct().toList();
  }

  /** The value in one cell, which must have been set. */
  public double value(String point, String series) {
    return requireNonNull(requireNonNull(rows.get(point)).get(series));
  }

  /** All values, row by row. */
  public DoubleStream values() {
    return rows.values().stream().flatMap(row -> row.values().stream()).mapToDouble(value -> value);
  }

  /** A value as the studies show it: four significant digits, and no exponent. */
  public static String rounded(double value) {
    return new BigDecimal(value, new MathContext(DIGITS)).stripTrailingZeros().toPlainString();
  }
}
