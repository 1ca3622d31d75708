package dev.chareot.machine.internal.file;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The columns of a file of flows, in the order that they have without a heading. */
enum FlowColumn {
  SOURCE("src source from sender"),
  DESTINATION("dst dest destination to target receiver"),
  SIZE("bytes size volume length"),
  START("start begin time");

  /** Words that change nothing in a column's name, as in "source node" or "size in bytes". */
  private static final List<String> FILLERS = List.of("node", "id", "message", "msg", "flow", "in");

  private final String names;

  /**
   * What a cell of a heading says.
   *
   * @param rank 0 for the column's surest name; "time" is the start only if nothing else is
   * @param scale the bytes or seconds in the cell's unit; NaN if that is no unit of the column
   */
  record Title(FlowColumn column, int rank, double scale) {}

  FlowColumn(String names) {
    this.names = names;
  }

  String usualName() {
    return names.substring(0, names.indexOf(' '));
  }

  String noun() {
    return "the " + name().toLowerCase(Locale.ROOT);
  }

  /** Reads a cell such as {@code src}, {@code Start time (ms)} or {@code size_KiB}. */
  static Optional<Title> titled(String cell) {
    List<String> words =
        Arrays.stream(cell.split("[^\\p{L}\\d/]+|(?<=\\p{Ll}{2})(?=\\p{Lu})"))
            .filter(word -> !word.isEmpty() && !FILLERS.contains(word.toLowerCase(Locale.ROOT)))
            .toList();
    if (words.isEmpty()) {
      return Optional.empty();
    }
    String first = words.get(0).toLowerCase(Locale.ROOT);
    String unit = String.join("", words.subList(1, words.size())).replaceFirst("(?i)^time", "");
    for (FlowColumn column : values()) {
      int rank = List.of(column.names.split(" ")).indexOf(first);
      if (rank >= 0) {
        return Optional.of(new Title(column, rank, column.scale(unit)));
      }
    }
    return Optional.empty();
  }

  private double scale(String unit) {
    if (unit.isEmpty()) {
      return 1;
    }
    return switch (this) {
      case SOURCE, DESTINATION -> Double.NaN;
      case SIZE -> QuantityKind.SIZE.parse("1 " + unit.replaceFirst("(?i)bytes?$", "B"));
      case START -> QuantityKind.TIME.parse("1 " + unit.replaceFirst("(?i)sec(ond)?s?$", "s"));
    };
  }
}
