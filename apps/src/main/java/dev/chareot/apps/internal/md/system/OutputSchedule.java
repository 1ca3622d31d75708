package dev.chareot.apps.internal.md.system;

import java.util.List;

/**
 * The steps at which energies and frames are written, numbered as in the log.
 *
 * @param framesEvery the interval of each file that takes frames
 */
public record OutputSchedule(int energiesEvery, List<Integer> framesEvery) {
  public boolean wantsEnergies(int step) {
    return step % energiesEvery == 0;
  }

  public boolean wantsFrame(int step) {
    for (int every : framesEvery) {
      if (step % every == 0) {
        return true;
      }
    }
    return false;
  }
}
