package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A heading of a PSF, such as {@code 32 !NBOND: bonds}, and the lines under it.
 *
 * @param start the index of the heading's line
 * @param end the index of the next heading's line, or the file's size
 */
record PsfSection(TextFile file, String name, int start, int end) {
  /** Finds every section, by name. */
  static Map<String, PsfSection> index(TextFile file) {
    Map<String, PsfSection> sections = new HashMap<>();
    int end = file.size();
    for (int index = end - 1; index >= 0; index--) {
      String name = headingName(file.line(index));
      if (name.isEmpty()) {
        continue;
      }
      if (sections.put(name, new PsfSection(file, name, index, end)) != null) {
        throw file.line(index).refuse("the file has more than one !" + name + " section");
      }
      end = index;
    }
    return sections;
  }

  /** The name of the section that a line starts, or an empty string. */
  private static String headingName(InputLine line) {
    int mark = line.text().indexOf('!');
    if (mark < 0) {
      return "";
    }
    List<String> counts = line.before('!').words();
    List<String> words = line.with(line.text().substring(mark + 1)).upperCase().before(':').words();
    if (counts.isEmpty()
        || counts.size() > 2
        || words.isEmpty()
        || !InputLine.isNumber(counts.get(0))) {
      return "";
    }
    return words.get(0).startsWith("N") || words.get(0).equals("MOLNT") ? words.get(0) : "";
  }

  InputLine heading() {
    return file.line(start);
  }

  /** The number of entries that the heading announces. */
  int count() {
    String count = heading().before('!').words().get(0);
    return heading().integer(count, "the count of !" + name, 0, Integer.MAX_VALUE);
  }

  /** The lines that hold anything, without comments. */
  List<InputLine> body() {
    List<InputLine> body = new ArrayList<>();
    for (int index = start + 1; index < end; index++) {
      InputLine line = file.line(index).before('!');
      if (!line.text().isBlank()) {
        body.add(line);
      }
    }
    return body;
  }

  /** Reads all the section's numbers, of which there must be as many as expected. */
  int[] integers(long expected, String what, int min, int max) {
    return integers(body(), expected, what, min, max);
  }

  /** Reads the numbers on some of the section's lines. */
  int[] integers(List<InputLine> lines, long expected, String what, int min, int max) {
    // A corrupt heading could announce any count, so the file's size limits the array.
    int[] values = new int[(int) Math.min(expected, file.characters())];
    int found = 0;
    for (InputLine line : lines) {
      for (String word : line.words()) {
        if (found < values.length) {
          values[found] = line.integer(word, what, min, max);
        }
        found++;
      }
    }
    requireSize(expected, found, "numbers");
    return values;
  }

  void requireSize(long expected, int found, String things) {
    if (found == expected) {
      return;
    }
    String cause = "!%s announces %d %s, but %d follow".formatted(name, expected, things, found);
    throw found < expected && end == file.size() ? file.cutOff(cause) : heading().refuse(cause);
  }
}
