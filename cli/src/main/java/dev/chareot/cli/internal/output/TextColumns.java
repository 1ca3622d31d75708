package dev.chareot.cli.internal.output;

import java.util.Arrays;
import java.util.List;

/** Aligns text in columns. */
public final class TextColumns {
  private TextColumns() {}

  /**
   * Aligns the first column left and the others right. No row may have more cells than the first.
   */
  public static String align(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, at -> Math.max(widths[at], at < row.size() ? row.get(at).length() : 0));
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      for (int at = 0; at < row.size(); at++) {
        String padding = " ".repeat(widths[at] - row.get(at).length());
        text.append(at == 0 ? row.get(at) + padding : "  " + padding + row.get(at));
      }
      text.append('\n');
    }
    return text.toString();
  }
}
