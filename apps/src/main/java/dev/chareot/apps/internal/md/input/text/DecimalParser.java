package dev.chareot.apps.internal.md.input.text;

import java.util.Locale;

/** Parses numbers as C and Fortran print them. */
final class DecimalParser {
  /**
   * Up to this many digits, the numerator and the divisor are both exact doubles, so their quotient
   * is correctly rounded.
   */
  private static final int EXACT_DIGITS = 15;

  private DecimalParser() {}

  /**
   * Returns the number, or NaN if the word is none. Plain forms such as {@code -12.591} make up
   * most of a job's files, and take a path that is several times quicker on a cold JVM.
   */
  static double parse(String word) {
    boolean negative = word.startsWith("-");
    long digits = 0;
    long divisor = 1;
    int count = 0;
    boolean afterPoint = false;
    for (int at = negative ? 1 : 0; at < word.length(); at++) {
      char next = word.charAt(at);
      if (next >= '0' && next <= '9' && count < EXACT_DIGITS) {
        digits = 10 * digits + (next - '0');
        divisor *= afterPoint ? 10 : 1;
        count++;
      } else if (next == '.' && !afterPoint) {
        afterPoint = true;
      } else {
        return parseInFull(word);
      }
    }
    double size = count == 0 ? Double.NaN : (double) digits / divisor;
    return negative ? -size : size;
  }

  /**
   * The slow path, which accepts Fortran's D exponent but not Java's hexadecimal forms and type
   * suffixes.
   */
  private static double parseInFull(String word) {
    String number = word.toUpperCase(Locale.ROOT).replace('D', 'E');
    if (number.endsWith("F") || number.contains("X")) {
      return Double.NaN;
    }
    try {
      return Double.parseDouble(number);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
