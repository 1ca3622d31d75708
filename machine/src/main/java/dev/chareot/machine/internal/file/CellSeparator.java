package dev.chareot.machine.internal.file;

import java.util.ArrayList;
import java.util.List;

/** The character that separates a table's cells. Quotes keep a separator inside its cell. */
enum CellSeparator {
  TAB('\t', "tabs"),
  SEMICOLON(';', "semicolons"),
  COMMA(',', "commas"),
  /** Any run of spaces and tabs, so that no cell can be empty. */
  BLANKS(' ', "spaces");

  private final char mark;
  private final String plural;

  CellSeparator(char mark, String plural) {
    this.mark = mark;
    this.plural = plural;
  }

  /** The first that splits a row into enough cells, or that leaves an empty one between two. */
  static CellSeparator of(String row, int columns) {
    for (CellSeparator separator : List.of(TAB, SEMICOLON, COMMA)) {
      List<String> cells = separator.split(row);
      if (cells.size() >= columns || cells.contains("")) {
        return separator;
      }
    }
    return BLANKS;
  }

  String plural() {
    return plural;
  }

  /** The cells, without quotes or padding, up to the last that is not empty. */
  List<String> split(String row) {
    List<String> cells = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int at = 0; at <= row.length(); at++) {
      if (at == row.length() || (!quoted && isMark(row.charAt(at)))) {
        if (this != BLANKS || at > start) {
          cells.add(row.substring(start, at).replace("\"", "").strip());
        }
        start = at + 1;
      } else if (row.charAt(at) == '"') {
        quoted = !quoted;
      }
    }
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return cells;
  }

  private boolean isMark(char next) {
    return next == mark || (this == BLANKS && next == TAB.mark);
  }
}
