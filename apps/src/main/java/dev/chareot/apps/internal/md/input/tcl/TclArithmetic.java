package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;

/** Tcl's operators and functions. Values are strings, and arithmetic on integers gives integers. */
final class TclArithmetic {
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
  private static final Pattern OCTAL = Pattern.compile("[-+]?0+([89]|[1-9]\\d+)");
  private static final Set<String> YES = Set.of("yes", "on", "true");
  private static final Set<String> NO = Set.of("no", "off", "false");
  private static final Map<String, DoubleUnaryOperator> FUNCTIONS =
      Map.ofEntries(
          Map.entry("double", x -> x),
          Map.entry("sqrt", Math::sqrt),
          Map.entry("exp", Math::exp),
          Map.entry("log", Math::log),
          Map.entry("log10", Math::log10),
          Map.entry("sin", Math::sin),
          Map.entry("cos", Math::cos),
          Map.entry("tan", Math::tan),
          Map.entry("asin", Math::asin),
          Map.entry("acos", Math::acos),
          Map.entry("atan", Math::atan),
          Map.entry("floor", Math::floor),
          Map.entry("ceil", Math::ceil));

  private TclArithmetic() {}

  static String of(boolean truth) {
    return truth ? "1" : "0";
  }

  static boolean isTruthWord(String word) {
    String folded = word.toLowerCase(Locale.ROOT);
    return YES.contains(folded) || NO.contains(folded);
  }

  static boolean isTrue(String value, InputLine line) {
    if (isTruthWord(value)) {
      return YES.contains(value.toLowerCase(Locale.ROOT));
    }
    return line.real(value.strip(), "a condition") != 0;
  }

  static String apply(String operator, String left, String right, InputLine line) {
    return switch (operator) {
      case "eq" -> of(left.equals(right));
      case "ne" -> of(!left.equals(right));
      case "==" -> of(compare(left, right, line) == 0);
      case "!=" -> of(compare(left, right, line) != 0);
      case "<" -> of(compare(left, right, line) < 0);
      case ">" -> of(compare(left, right, line) > 0);
      case "<=" -> of(compare(left, right, line) <= 0);
      case ">=" -> of(compare(left, right, line) >= 0);
      default ->
          isWhole(left) && isWhole(right)
              ? whole(operator, whole(left, line), whole(right, line), line)
              : real(operator, real(left, line), real(right, line), line);
    };
  }

  /** Adds two values, which must be whole. */
  static String wholeSum(String left, String right, InputLine line) {
    return whole("+", whole(left, line), whole(right, line), line);
  }

  static String call(String function, List<String> arguments, InputLine line) {
    String first = arguments.get(0);
    Comparator<String> order = Comparator.comparingDouble(value -> real(value, line));
    int count = arguments.size();
    if (count == 1 && FUNCTIONS.containsKey(function)) {
      return finite(FUNCTIONS.get(function).applyAsDouble(real(first, line)), line);
    }
    return switch (function.equals("min") || function.equals("max")
        ? function
        : function + "/" + count) {
      case "min" -> Collections.min(arguments, order);
      case "max" -> Collections.max(arguments, order);
      case "pow/2" -> real("**", real(first, line), real(arguments.get(1), line), line);
      case "abs/1" -> apply(real(first, line) < 0 ? "-" : "+", "0", first, line);
      case "int/1" -> rounded(real(first, line), RoundingMode.DOWN);
      case "round/1" -> rounded(real(first, line), RoundingMode.HALF_UP);
      default ->
          throw line.refuse(
              "there is no function %s of %d arguments"
                  .formatted(InputLine.quote(function), count));
    };
  }

  private static String rounded(double value, RoundingMode mode) {
    return BigDecimal.valueOf(value).setScale(0, mode).toPlainString();
  }

  private static int compare(String left, String right, InputLine line) {
    if (InputLine.isNumber(left.strip()) && InputLine.isNumber(right.strip())) {
      return (int) Math.signum(real(left, line) - real(right, line));
    }
    return left.compareTo(right);
  }

  private static String whole(String operator, long left, long right, InputLine line) {
    try {
      return Long.toString(
          switch (operator) {
            case "+" -> Math.addExact(left, right);
            case "-" -> Math.subtractExact(left, right);
            case "*" -> Math.multiplyExact(left, right);
            case "/" -> Math.floorDiv(left, right);
            case "%" -> Math.floorMod(left, right);
            default -> power(left, right);
          });
    } catch (ArithmeticException failed) {
      throw line.refuse(right == 0 ? "the expression divides by zero" : "a whole number overflows");
    }
  }

  private static long power(long base, long exponent) {
    double estimate = Math.pow((double) base, (double) exponent);
    if (Math.abs(estimate) > Long.MAX_VALUE) {
      throw new ArithmeticException();
    }
    return Math.abs(estimate) <= 1
        ? (long) estimate
        : BigInteger.valueOf(base).pow((int) exponent).longValueExact();
  }

  private static String real(String operator, double left, double right, InputLine line) {
    return finite(
        switch (operator) {
          case "+" -> left + right;
          case "-" -> left - right;
          case "*" -> left * right;
          case "/" -> left / right;
          case "**" -> Math.pow(left, right);
          default -> throw line.refuse("'%' needs whole numbers");
        },
        line);
  }

  private static String finite(double value, InputLine line) {
    if (!Double.isFinite(value)) {
      throw line.refuse("the expression has no finite value");
    }
    return Double.toString(value);
  }

  private static boolean isWhole(String value) {
    return WHOLE.matcher(value.strip()).matches();
  }

  private static long whole(String value, InputLine line) {
    return line.whole(decimal(value, line), "an operand", Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private static double real(String value, InputLine line) {
    return line.real(decimal(value, line), "an operand");
  }

  private static String decimal(String value, InputLine line) {
    if (OCTAL.matcher(value.strip()).matches()) {
      throw line.refuse(
          "Tcl takes " + InputLine.quote(value) + " for octal; drop the leading zero");
    }
    return value.strip();
  }
}
