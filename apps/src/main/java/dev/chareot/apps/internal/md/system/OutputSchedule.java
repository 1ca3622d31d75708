package dev.chareot.apps.internal.md.system;

import java.util.List;
import java.util.Objects;

/**
 * The intervals of the log and the files, at the start of a job. An interval of 0 is never due.
 *
 * @param positionsEvery the interval of the trajectory of positions
 * @param framesEvery the interval of each other file that takes frames
 */
public record OutputSchedule(
    int energiesEvery, int timingEvery, int positionsEvery, List<Integer> framesEvery) {
  /** Whether the log has a line of energies, or one of timing, which waits for them too. */
  public boolean wantsEnergies(int step, OutputChanges changes) {
    int numbered = changes.numbered(step);
    return isDue(numbered, Objects.requireNonNullElse(changes.energiesEvery(), energiesEvery))
        || isDue(numbered, timingEvery);
  }

  public boolean wantsFrame(int step, OutputChanges changes) {
    int numbered = changes.numbered(step);
    for (int every : framesEvery) {
      if (isDue(numbered, every)) {
        return true;
      }
    }
    return isDue(numbered, Objects.requireNonNullElse(changes.positionsEvery(), positionsEvery));
  }

  private static boolean isDue(int step, int every) {
    return every > 0 && step % every == 0;
  }
}
