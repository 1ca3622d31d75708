package dev.chareot.machine.internal.file;

import java.util.regex.Pattern;

/** Reads a number in a file of flows, with a decimal point or comma but no groups of digits. */
final class FlowNumberParser {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d++[.,]?\\d*+|[.,]\\d++)([eE][-+]?\\d++)?");

  /** Thousands in one country, and a fraction in another. */
  private static final Pattern AMBIGUOUS = Pattern.compile("\\+?[1-9]\\d{0,2}[.,]\\d{3}");

  private FlowNumberParser() {}

  /**
   * Reads a number that is not negative.
   *
   * @param what names it in a refusal
   * @param counts whether it is usually whole, so that even 1.000 is more likely a thousand
   * @throws IllegalArgumentException if it is malformed, negative or ambiguous
   */
  static double parse(String word, String what, boolean counts) {
    if ((counts || word.indexOf(',') >= 0) && AMBIGUOUS.matcher(word).matches()) {
      throw new IllegalArgumentException(
          "%s '%s' is ambiguous; write %s or %s0"
              .formatted(what, word, word.replaceAll("[.,]", ""), word.replace(',', '.')));
    }
    double number =
        PLAIN.matcher(word).matches() ? Double.parseDouble(word.replace(',', '.')) : Double.NaN;
    if (!(number >= 0 && number <= MachineFile.MAX_FIGURE)) {
      throw new IllegalArgumentException(
          what + " must be a plain number, 0 or more, not '" + word + "'");
    }
    return number;
  }
}
