package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.internal.measurement.DistributedPhases;
import org.jspecify.annotations.Nullable;

/** What the JVMs are to work out together. */
sealed interface LevelsTask {
  /** As {@link DistributedPhases#endPhase}. */
  record Score(int step, int steps, boolean forBalancer, boolean watched) implements LevelsTask {}

  /**
   * Make a plan.
   *
   * @param phaseStep where the current phase began, or {@link LevelsRoot#ENDED_PHASE}
   * @param array null if the largest collection is no array
   */
  record Plan(
      int step, int phaseStep, PlanGoal goal, PlanMemory memory, @Nullable LargestArray array)
      implements LevelsTask {
    boolean isFromEndedPhase() {
      return phaseStep == LevelsRoot.ENDED_PHASE;
    }
  }
}
