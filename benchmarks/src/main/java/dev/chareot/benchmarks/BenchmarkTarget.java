package dev.chareot.benchmarks;

import java.util.Locale;

/** The bound that a benchmark's figure should keep. */
public record BenchmarkTarget(Relation relation, double bound) {
  /** The side of the bound on which the figure should lie. */
  public enum Relation {
    /** Below the bound, or on it. */
    AT_MOST,
    /** Below the bound. */
    UNDER,
    /** Above the bound, or on it. */
    AT_LEAST
  }

  /** A target that the bound itself, and anything less, meets. */
  public static BenchmarkTarget atMost(double bound) {
    return new BenchmarkTarget(Relation.AT_MOST, bound);
  }

  /** A target that only a figure below the bound meets. */
  public static BenchmarkTarget under(double bound) {
    return new BenchmarkTarget(Relation.UNDER, bound);
  }

  /** A target that the bound itself, and anything more, meets. */
  public static BenchmarkTarget atLeast(double bound) {
    return new BenchmarkTarget(Relation.AT_LEAST, bound);
  }

  /** Whether a figure, before any rounding, keeps the bound. */
  public boolean isMetBy(double figure) {
    return switch (relation) {
      case AT_MOST -> figure <= bound;
      case UNDER -> figure < bound;
      case AT_LEAST -> figure >= bound;
    };
  }

  /** The target in words, such as "at most 1.10". */
  public String text() {
    String words =
        switch (relation) {
          case AT_MOST -> "at most";
          case UNDER -> "under";
          case AT_LEAST -> "at least";
        };
    return String.format(Locale.ROOT, "%s %.2f", words, bound);
  }
}
