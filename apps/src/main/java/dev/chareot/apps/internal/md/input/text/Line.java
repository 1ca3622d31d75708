package dev.chareot.apps.internal.md.input.text;

import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A line of input and its place.
 *
 * @param number counted from 1, or 0 if the source has no lines
 */
public record Line(String source, int number, String text) {
  private static final int MAX_QUOTED = 60;

  public String place() {
    return number == 0 ? source : source + ", line " + number;
  }

  public BadInputException refuse(String cause) {
    return new BadInputException(place() + ": " + cause);
  }

  /** Other text at the same place. */
  public Line with(String otherText) {
    return new Line(source, number, otherText);
  }

  /** The line without a marker and what follows it. */
  public Line before(char marker) {
    int end = text.indexOf(marker);
    return end < 0 ? this : with(text.substring(0, end));
  }

  public Line upperCase() {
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

  /** Includes the no-break space, which text copied from a web page brings along. */
  public static boolean isSpace(char character) {
    return character <= ' ' || character == '\u00A0';
  }

  /** Parses a finite decimal number; {@code what} names it in a refusal. */
  public double real(String word, String what) {
    double value = Decimal.parse(word);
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
    return Double.isFinite(Decimal.parse(word));
  }

  /** Input as a message shows it: in quotes, and not too long. */
  public static String quote(String input) {
    return "'"
        + (input.length() > MAX_QUOTED ? input.substring(0, MAX_QUOTED) + "..." : input)
        + "'";
  }
}
