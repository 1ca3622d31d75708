package dev.chareot.apps.internal.md.input.text;

import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A line of input, with the file and line number that error messages cite.
 *
 * @param number counted from 1, or 0 if the source has no lines
 */
public record InputLine(String source, int number, String text) {
  private static final int MAX_QUOTED = 60;

  public String place() {
    return number == 0 ? source : source + ", line " + number;
  }

  public BadInputException refuse(String cause) {
    return new BadInputException(place() + ": " + cause);
  }

  /** A line with the same file and number, and other text. */
  public InputLine with(String otherText) {
    return new InputLine(source, number, otherText);
  }

  /** The line without a marker and what follows it. */
  public InputLine before(char marker) {
    int end = text.indexOf(marker);
    return end < 0 ? this : with(text.substring(0, end));
  }

  public InputLine upperCase() {
    return with(text.toUpperCase(Locale.ROOT));
  }

  public List<String> words() {
    List<String> words = new ArrayList<>();
    char[] characters = text.toCharArray();
    int start = 0;
    for (int at = 0; at <= characters.length; at++) {
      if (at == characters.length || isSpace(characters[at])) {
        if (at > start) {
          words.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return words;
  }

  /**
   * Whether a character separates words. That includes the no-break space, which text copied from a
   * web page often has.
   */
  public static boolean isSpace(char character) {
    return character <= ' ' || character == '\u00A0';
  }

  /** Parses a finite decimal number; {@code what} names it in a refusal. */
  public double real(String word, String what) {
    double value = DecimalParser.parse(word);
    if (!Double.isFinite(value)) {
      throw refuse(what + " must be a number, not " + quote(word));
    }
    return value;
  }

  /** Parses a whole number from {@code min} to {@code max}; {@code what} names it in a refusal. */
  public long whole(String word, String what, long min, long max) {
    long value;
    try {
      value = Long.parseLong(word);
    } catch (NumberFormatException e) {
      throw refuse(what + " must be a whole number, not " + quote(word));
    }
    if (value < min || value > max) {
      throw refuse(what + " must be from " + min + " to " + max + ", not " + word);
    }
    return value;
  }

  public int integer(String word, String what, int min, int max) {
    return (int) whole(word, what, min, max);
  }

  public static boolean isNumber(String word) {
    return Double.isFinite(DecimalParser.parse(word));
  }

  /** Quotes input for a message, and shortens it if it is long. */
  public static String quote(String input) {
    return "'"
        + (input.length() > MAX_QUOTED ? input.substring(0, MAX_QUOTED) + "..." : input)
        + "'";
  }
}
