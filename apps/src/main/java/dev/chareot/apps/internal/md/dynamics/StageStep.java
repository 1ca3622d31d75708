package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * One step of one stage. A stage starts at the step where the previous one ended, so several of
 * these can share a step number and its forces.
 *
 * @param number counts all the stage steps of a run, from 0
 * @param step as numbered in the log, before any renumbering
 * @param stepsLeft how many steps of its stage follow
 */
@TypeTag("md.schedule-position")
public record StageStep(
    @MemberTag(1) int number,
    @MemberTag(2) int stage,
    @MemberTag(3) int step,
    @MemberTag(4) boolean first,
    @MemberTag(5) int stepsLeft) {
  public boolean last() {
    return stepsLeft == 0;
  }

  /**
   * Whether the atoms move on from a step whose number is a multiple of {@code every}. That holds
   * once for such a step, however the run is cut into stages and jobs.
   */
  boolean leavesMultipleOf(int every) {
    return !last() && step % every == 0;
  }
}
