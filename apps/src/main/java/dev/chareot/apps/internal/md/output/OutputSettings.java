package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.OutputSchedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job prints and writes.
 *
 * @param files null if no files are written
 */
public record OutputSettings(LogSettings log, @Nullable FileSettings files) {
  /** The steps at which the chares must report. */
  public OutputSchedule schedule() {
    if (files == null) {
      return new OutputSchedule(log.energiesEvery(), log.timingEvery(), 0, List.of());
    }
    return new OutputSchedule(
        log.energiesEvery(),
        log.timingEvery(),
        files.positions().every(),
        List.of(files.velocities().every(), files.cells().every(), files.restarts().every()));
  }
}
