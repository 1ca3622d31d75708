package dev.chareot.benchmarks;

import java.util.List;
import java.util.function.Supplier;

/**
 * Cases whose runs are interleaved with each other, and have not been made yet.
 *
 * @param description tells the reader what is set against what
 * @param skipped the cases that this host cannot run
 * @param measure makes the runs, and returns the results of the other cases
 */
public record PairedGroup(
    String name, String description, List<Skipped> skipped, Supplier<List<PairedResult>> measure) {
  /** A case that is left out, and why. */
  public record Skipped(String name, String reason) {}
}
