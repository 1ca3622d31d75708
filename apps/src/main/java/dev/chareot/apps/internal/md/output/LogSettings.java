package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.OutputChanges;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * What the log holds, at the start of a job.
 *
 * @param decimals of the energies
 * @param timingEvery 0 for no timing
 * @param showsPerformance whether a line of timing is followed by the mean speed
 * @param nsPerDay whether the lines of timing give ns/day instead of days/ns
 * @param scriptLines what the script prints after a number of runs and minimisations
 */
public record LogSettings(
    int energiesEvery,
    int decimals,
    int timingEvery,
    boolean showsPerformance,
    boolean nsPerDay,
    IntFunction<List<String>> scriptLines) {
  public static final int DEFAULT_DECIMALS = 4;

  /** A log of energies alone. */
  public static LogSettings energiesOnly(int every) {
    return new LogSettings(every, DEFAULT_DECIMALS, 0, false, false, runs -> List.of());
  }

  public int energiesEvery(OutputChanges changes) {
    return Objects.requireNonNullElse(changes.energiesEvery(), energiesEvery);
  }

  int decimals(OutputChanges changes) {
    return Objects.requireNonNullElse(changes.decimals(), decimals);
  }
}
