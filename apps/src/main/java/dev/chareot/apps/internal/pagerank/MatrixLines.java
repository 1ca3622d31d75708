package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The lines of a Matrix Market file as words, with errors that say where they are. */
final class MatrixLines {
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final int LONGEST_QUOTE = 40;

  private final Path file;
  private final BufferedReader reader;
  private long number;

  MatrixLines(Path file, BufferedReader reader) {
    this.file = file;
    this.reader = reader;
  }

  /** The words of the next line that has any, or none at the end of the file. */
  List<String> next() throws IOException {
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      number++;
      String text = line.replace(BYTE_ORDER_MARK, "").strip();
      if (!text.isEmpty()) {
        return List.of(BLANKS.split(text, -1));
      }
    }
    return List.of();
  }

  /** As {@link #next}, but passes over comments. */
  List<String> nextData() throws IOException {
    List<String> words;
    do {
      words = next();
    } while (!words.isEmpty() && words.get(0).startsWith("%"));
    return words.stream().takeWhile(word -> !word.startsWith("%")).toList();
  }

  long whole(String word, String what, long least, long most) {
    try {
      long value = Long.parseLong(word);
      if (value < least || value > most) {
        throw error("%s %d is not from %d to %d".formatted(what, value, least, most));
      }
      return value;
    } catch (NumberFormatException malformed) {
      throw error("%s %s is not a whole number in range".formatted(what, quote(word)));
    }
  }

  double decimal(String word) {
    double value = DECIMAL.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
    if (!Double.isFinite(value)) {
      throw error("the value " + quote(word) + " is not a finite number");
    }
    return value;
  }

  BadInputException error(String cause) {
    return new BadInputException(file + ":" + Math.max(1, number) + ": " + cause);
  }

  static String quote(String word) {
    return "'"
        + (word.length() > LONGEST_QUOTE ? word.substring(0, LONGEST_QUOTE) + "..." : word)
        + "'";
  }
}
