package dev.chareot.benchmarks;

import java.util.List;
import java.util.function.Supplier;

/**
 * A study that has not run yet.
 *
 * @param preface tells the reader what is measured, modelled and assumed
 * @param parts each runs only when it is asked for its tables
 */
public record Study(String preface, List<Part> parts) {
  /** A group of tables that are computed from the same runs. */
  public record Part(String name, Supplier<List<ResultTable>> tables) {}
}
