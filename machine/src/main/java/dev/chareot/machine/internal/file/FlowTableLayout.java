package dev.chareot.machine.internal.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a file's flows: their separator, and each column's place and unit. It refuses a row
 * in which a value could have slipped into another column.
 */
final class FlowTableLayout {
  static final int COLUMNS = FlowColumn.values().length;

  /**
   * Where blanks separate the cells, this matches those within one title, as in "start time (s)".
   */
  private static final Pattern SAME_TITLE =
      Pattern.compile("(?i)[ \t](?=[(\\[]|node\\b)|(?<=start) (?=time\\b)");

  private static final int ANY_WIDTH = Integer.MAX_VALUE;

  /** Where a column stands in a row, and the bytes or seconds in its unit. */
  private record Cell(int place, double scale) {}

  private final CellSeparator separator;
  private final Map<FlowColumn, Cell> layout = new EnumMap<>(FlowColumn.class);
  private final int width;

  private FlowTableLayout(CellSeparator separator, int width) {
    this.separator = separator;
    this.width = width;
    for (FlowColumn column : FlowColumn.values()) {
      layout.put(column, new Cell(layout.size(), 1));
    }
  }

  /**
   * A table with no heading. Between commas, a fifth cell may be part of a number such as 1,000.
   */
  static FlowTableLayout startingWith(String row) {
    CellSeparator separator = CellSeparator.of(row, COLUMNS);
    return new FlowTableLayout(separator, separator == CellSeparator.COMMA ? COLUMNS : ANY_WIDTH);
  }

  /** How many of the columns a line names. */
  static int columnsNamedIn(String line) {
    return (int)
        titles(line).stream()
            .flatMap(cell -> FlowColumn.titled(cell).stream())
            .map(FlowColumn.Title::column)
            .distinct()
            .count();
  }

  /** Whether a comment is a heading, and not a sentence that mentions the columns. */
  static boolean isHeading(String comment) {
    List<String> cells = titles(comment);
    return columnsNamedIn(comment) == COLUMNS
        && (CellSeparator.of(comment, COLUMNS) == CellSeparator.TAB
            || cells.get(0).matches("(?i)id|index|flow|name")
            || FlowColumn.titled(cells.get(0)).isPresent());
  }

  /**
   * The table under a heading.
   *
   * @param firstRow gives the separator if the heading is a comment, which may be typed another way
   * @throws IllegalArgumentException if the heading lacks a column, or is unclear about one
   */
  static FlowTableLayout headed(String heading, @Nullable String firstRow) {
    List<String> cells = titles(heading);
    CellSeparator separator =
        CellSeparator.of(Objects.requireNonNullElse(firstRow, heading), COLUMNS);
    boolean counted = separator == CellSeparator.COMMA || firstRow == null;
    FlowTableLayout table = new FlowTableLayout(separator, counted ? cells.size() : ANY_WIDTH);
    for (FlowColumn column : FlowColumn.values()) {
      table.place(column, cells);
    }
    return table;
  }

  private static List<String> titles(String heading) {
    CellSeparator separator = CellSeparator.of(heading, COLUMNS);
    return separator.split(
        separator == CellSeparator.BLANKS
            ? SAME_TITLE.matcher(heading.replaceAll("\\s+", " ")).replaceAll("_")
            : heading);
  }

  private void place(FlowColumn column, List<String> cells) {
    record Match(int place, FlowColumn.Title title) {}
    List<Match> matches = new ArrayList<>();
    for (int place = 0; place < cells.size(); place++) {
      Optional<FlowColumn.Title> title = FlowColumn.titled(cells.get(place));
      if (title.isPresent() && title.get().column() == column) {
        matches.add(new Match(place, title.get()));
      }
    }
    if (matches.isEmpty()) {
      throw new IllegalArgumentException(
          "the heading does not name %s; call its column '%s'"
              .formatted(column.noun(), column.usualName()));
    }
    Comparator<Match> surest =
        Comparator.<Match, Boolean>comparing(match -> Double.isNaN(match.title().scale()))
            .thenComparingInt(match -> match.title().rank());
    matches.sort(surest);
    Match best = matches.get(0);
    if (matches.size() > 1 && surest.compare(best, matches.get(1)) == 0) {
      throw new IllegalArgumentException("the heading names " + column.noun() + " twice");
    }
    if (Double.isNaN(best.title().scale())) {
      throw new IllegalArgumentException(
          "the column '%s' is unclear; call it '%s', with a unit such as (ms) or (KiB) if it has one"
              .formatted(cells.get(best.place()), column.usualName()));
    }
    layout.put(column, new Cell(best.place(), best.title().scale()));
  }

  /** Splits a row. Rows between tabs and rows between spaces may be mixed. */
  List<String> cells(String row) {
    CellSeparator own = separator;
    if (separator == CellSeparator.TAB && row.strip().indexOf('\t') < 0) {
      own = CellSeparator.BLANKS;
    } else if (separator == CellSeparator.BLANKS
        && CellSeparator.of(row, COLUMNS) == CellSeparator.TAB) {
      own = CellSeparator.TAB;
    }
    List<String> cells = own.split(row);
    boolean mayHaveSlipped =
        own == CellSeparator.BLANKS
            ? cells.size() != width
            : own == CellSeparator.COMMA && cells.size() > width;
    if (width != ANY_WIDTH && mayHaveSlipped) {
      throw new IllegalArgumentException(
          "the row has %d cells between %s, and should have %d; a heading can name further columns"
              .formatted(cells.size(), own.plural(), width));
    }
    return cells;
  }

  /** A row's figure, in bytes or seconds if the column has a unit. */
  double value(FlowColumn column, List<String> cells) {
    Cell cell = Objects.requireNonNull(layout.get(column));
    int place = cell.place();
    if (place >= cells.size() || cells.get(place).isEmpty()) {
      throw new IllegalArgumentException(
          "%s is missing: cell %d, counted between %s, is empty"
              .formatted(column.noun(), place + 1, separator.plural()));
    }
    boolean counts = column != FlowColumn.START && cell.scale() == 1;
    return cell.scale() * FlowNumberParser.parse(cells.get(place), column.noun(), counts);
  }
}
