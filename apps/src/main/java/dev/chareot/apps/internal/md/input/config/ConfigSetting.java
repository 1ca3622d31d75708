package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.runtime.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One keyword with its value, and the line that gave it. */
public record ConfigSetting(String keyword, String value, InputLine line) {
  private static final Set<String> YES = Set.of("yes", "on", "true", "1");
  private static final Set<String> NO = Set.of("no", "off", "false", "0");

  /** Converts a word to lower case, the form in which keywords are compared. */
  static String fold(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  /** The keyword as it is looked up, under its older name if it has two. */
  String key() {
    return keyword.equalsIgnoreCase("oneFourScaling") ? "1-4scaling" : fold(keyword);
  }

  /** An exception for this setting, whose message is the keyword followed by the complaint. */
  public BadInputException refuse(String complaint) {
    return line.refuse(keyword + " " + complaint);
  }

  public boolean flag() {
    if (!YES.contains(fold(value)) && !NO.contains(fold(value))) {
      throw refuse("must be on or off, not " + InputLine.quote(value));
    }
    return YES.contains(fold(value));
  }

  public double real() {
    return UnitSuffix.of(this);
  }

  double positive() {
    if (real() <= 0) {
      throw refuse("must be above 0, not " + value);
    }
    return real();
  }

  double notNegative() {
    if (real() < 0) {
      throw refuse("must not be negative, but is " + value);
    }
    return real();
  }

  int integer(int min, int max) {
    return line.integer(value, keyword, min, max);
  }

  public long whole() {
    return line.whole(value, keyword, 0, Long.MAX_VALUE);
  }

  public double[] vector() {
    List<String> words = line.with(value.replace(',', ' ')).words();
    if (words.size() != 3) {
      throw refuse("needs three numbers, not " + InputLine.quote(value));
    }
    return words.stream().mapToDouble(word -> line.real(word, keyword)).toArray();
  }

  /** Describes the file that this setting names, for the start of an error message about it. */
  public String role() {
    return line.place() + ": the " + keyword + " file";
  }

  public Path path() {
    try {
      return Path.of(value);
    } catch (InvalidPathException e) {
      throw refuse("is not a valid path: " + e.getReason());
    }
  }
}
