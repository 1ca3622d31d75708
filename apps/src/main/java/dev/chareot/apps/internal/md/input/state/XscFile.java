package dev.chareot.apps.internal.md.input.state;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The row of values in an extended system (XSC) file.
 *
 * @param values by the label of their column
 */
public record XscFile(InputLine line, Map<String, Double> values) {
  private static final String LABELS = "#$LABELS";

  public static XscFile read(TextFile file) {
    List<String> labels = List.of();
    for (int index = 0; index < file.size(); index++) {
      InputLine line = file.line(index).upperCase();
      List<String> words = line.words();
      if (!words.isEmpty() && words.get(0).equals(LABELS)) {
        labels = words.subList(1, words.size());
      } else if (!labels.isEmpty() && !line.before('#').words().isEmpty()) {
        return row(labels, continued(file, index, labels.size()));
      }
    }
    if (labels.isEmpty()) {
      throw file.refuse(
          "an extended system file needs a '" + LABELS + " step ...' line before its values");
    }
    throw file.cutOff("it has no line of cell vectors");
  }

  /** The values from a line on. As in NAMD, they may run on over further lines. */
  private static InputLine continued(TextFile file, int first, int count) {
    List<String> words = new ArrayList<>();
    for (int index = first; index < file.size() && words.size() < count; index++) {
      words.addAll(file.line(index).before('#').words());
    }
    return file.line(first).with(String.join(" ", words));
  }

  private static XscFile row(List<String> labels, InputLine line) {

    List<String> words = line.words();
    if (words.size() != labels.size()) {
      throw line.refuse("there are " + words.size() + " values for " + labels.size() + " labels");
    }
    Map<String, Double> values = new HashMap<>();
    for (int column = 0; column < labels.size(); column++) {
      String label = labels.get(column).toLowerCase(Locale.ROOT);
      values.put(label, line.real(words.get(column), label));
    }
    return new XscFile(line, values);
  }

  /** The vector with a one-letter name; NAMD leaves out those of open directions. */
  public double[] vector(String name) {
    return Stream.of("_x", "_y", "_z")
        .mapToDouble(axis -> values.getOrDefault(name + axis, 0.0))
        .toArray();
  }
}
