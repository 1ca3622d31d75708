package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.OutputSchedule;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job prints and writes.
 *
 * @param timingEvery 0 for no timing
 * @param files null if no files are written
 */
public record OutputSettings(int energiesEvery, int timingEvery, @Nullable FileSettings files) {
  /** The steps at which the chares must report. A line of timing needs a report too. */
  public OutputSchedule schedule() {
    int reportsEvery =
        BigInteger.valueOf(energiesEvery).gcd(BigInteger.valueOf(timingEvery)).intValue();
    return new OutputSchedule(
        reportsEvery,
        files == null
            ? List.of()
            : files.series().stream().map(FileSettings.Series::every).toList());
  }
}
