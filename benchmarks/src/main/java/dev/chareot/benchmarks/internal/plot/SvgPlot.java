package dev.chareot.benchmarks.internal.plot;

import dev.chareot.benchmarks.ResultTable;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Draws a chart for each table, all in one SVG image. Every label is a study's own text, so none
 * needs escaping.
 */
public final class SvgPlot {
  private static final int CHARTS_PER_ROW = 3;
  private static final int WIDTH = 420;
  private static final int HEIGHT = 300;
  private static final int LEFT = 64;
  private static final int RIGHT = 310;
  private static final int TOP = 36;
  private static final int BOTTOM = 250;
  private static final int LINE = 16;
  private static final int MOST_LABELS = 6;

  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00");

  private final StringBuilder svg = new StringBuilder();

  private SvgPlot() {}

  /** The text of the image. */
  public static String of(List<ResultTable> tables) {
    int width = Math.min(CHARTS_PER_ROW, tables.size()) * WIDTH;
    int height = (tables.size() + CHARTS_PER_ROW - 1) / CHARTS_PER_ROW * HEIGHT;
    SvgPlot plot = new SvgPlot();
    plot.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='11'>",
        width, height);
    plot.add("<rect width='%d' height='%d' fill='white'/>", width, height);
    for (int place = 0; place < tables.size(); place++) {
      plot.add(
          "<g transform='translate(%d %d)'>",
          place % CHARTS_PER_ROW * WIDTH, place / CHARTS_PER_ROW * HEIGHT);
      plot.draw(tables.get(place));
      plot.add("</g>");
    }
    plot.add("</svg>");
    return plot.svg.toString();
  }

  private void draw(ResultTable table) {
    AxisScale scale = AxisScale.over(table.values().summaryStatistics());
    add("<text x='%d' y='%d' font-weight='bold'>%s</text>", LINE, LINE + 2, table.title());
    add(
        "<text transform='translate(%d %d) rotate(-90)' text-anchor='middle'>%s</text>",
        LINE, (TOP + BOTTOM) / 2, table.unit());
    add(
        "<text x='%d' y='%d' text-anchor='middle'>%s</text>",
        (LEFT + RIGHT) / 2, BOTTOM + 2 * LINE, table.axis());
    for (double tick : scale.ticks()) {
      double y = y(scale, tick);
      add("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y, RIGHT);
      add(
          "<text x='%d' y='%.1f' dx='-4' dy='4' text-anchor='end'>%s</text>",
          LEFT, y, ResultTable.rounded(tick));
    }
    List<String> points = table.points();
    for (int point = 0; point < points.size(); point += (points.size() - 1) / MOST_LABELS + 1) {
      add(
          "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>",
          x(table, point), BOTTOM + LINE, points.get(point));
    }
    for (int series = 0; series < table.series().size(); series++) {
      drawSeries(table, scale, series);
    }
  }

  private void drawSeries(ResultTable table, AxisScale scale, int number) {
    String series = table.series().get(number);
    String colour = COLOURS.get(number % COLOURS.size());
    StringJoiner line = new StringJoiner(" ");
    for (int point = 0; point < table.points().size(); point++) {
      double y = y(scale, table.value(table.points().get(point), series));
      line.add(String.format(Locale.ROOT, "%.1f,%.1f", x(table, point), y));
      add("<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'/>", x(table, point), y, colour);
    }
    add("<polyline points='%s' fill='none' stroke='%s' stroke-width='1.5'/>", line, colour);
    add(
        "<text x='%d' y='%d' dx='8' dy='4' fill='%s'>%s</text>",
        RIGHT, TOP + number * LINE, colour, series);
  }

  /** Points are evenly spaced, whatever their labels. */
  private static double x(ResultTable table, int point) {
    return LEFT + (RIGHT - LEFT) * (point + 0.5) / table.points().size();
  }

  private static double y(AxisScale scale, double value) {
    return BOTTOM - (BOTTOM - TOP) * scale.fractionOf(value);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private void add(String pattern, Object... values) {
    svg.append(String.format(Locale.ROOT, pattern, values)).append('\n');
  }
}
