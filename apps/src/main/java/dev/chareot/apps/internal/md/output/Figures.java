package dev.chareot.apps.internal.md.output;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Writes numbers for people and simple scripts: a whole number has no point and no exponent. */
public final class Figures {
  private static final int DECIMALS = 6;

  private Figures() {}

  /** The numbers, to six decimals at most, with spaces between them. */
  public static String of(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> BigDecimal.valueOf(value).setScale(DECIMALS, RoundingMode.HALF_EVEN))
        .map(rounded -> rounded.stripTrailingZeros().toPlainString())
        .collect(Collectors.joining(" "));
  }
}
