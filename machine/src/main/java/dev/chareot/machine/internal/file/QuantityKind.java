package dev.chareot.machine.internal.file;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kind of figure in a machine file, with the units that it may be written in. */
enum QuantityKind {
  TIME("a time such as 85 ns or 2 us"),
  SIZE("a size such as 256 B or 8 KiB"),
  RATE("a rate such as 175 MB/s or 90 Mbit/s"),
  FACTOR("a number such as 0.5");

  private static final Pattern FIGURE = Pattern.compile("([0-9.]+(?:[eE][-+]?[0-9]+)?)\\s*(\\S*)");
  private static final String PER_SECOND = "/s";
  private static final Map<String, Double> SECONDS =
      Map.of("s", 1.0, "ms", 1e-3, "us", 1e-6, "µs", 1e-6, "μs", 1e-6, "ns", 1e-9);
  private static final Map<String, Double> PREFIXES =
      Map.of(
          "", 1.0, "k", 1e3, "m", 1e6, "g", 1e9, "t", 1e12, "ki", 0x1p10, "mi", 0x1p20, "gi",
          0x1p30);

  private final String example;

  QuantityKind(String example) {
    this.example = example;
  }

  String example() {
    return example;
  }

  /** The figure in seconds, bytes or bytes per second; NaN if it is not one of this kind. */
  double parse(String text) {
    Matcher figure = FIGURE.matcher(text.strip());
    try {
      return figure.matches()
          ? Double.parseDouble(figure.group(1)) * scale(figure.group(2))
          : Double.NaN;
    } catch (NumberFormatException malformed) {
      return Double.NaN;
    }
  }

  private double scale(String unit) {
    String lower = unit.toLowerCase(Locale.ROOT);
    return switch (this) {
      case TIME -> SECONDS.getOrDefault(lower, Double.NaN);
      case SIZE -> bytes(unit);
      case RATE -> lower.endsWith(PER_SECOND) ? bytes(without(unit, PER_SECOND)) : Double.NaN;
      case FACTOR -> unit.isEmpty() ? 1 : Double.NaN;
    };
  }

  /** A small b is refused, since some write it for bits and some for bytes. */
  private static double bytes(String unit) {
    String lower = unit.toLowerCase(Locale.ROOT);
    if (lower.endsWith("bit")) {
      return PREFIXES.getOrDefault(without(lower, "bit"), Double.NaN) / Byte.SIZE;
    }
    return unit.endsWith("B") ? PREFIXES.getOrDefault(without(lower, "b"), Double.NaN) : Double.NaN;
  }

  private static String without(String text, String suffix) {
    return text.substring(0, text.length() - suffix.length());
  }
}
