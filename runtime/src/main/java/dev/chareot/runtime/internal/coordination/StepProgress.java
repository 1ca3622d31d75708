package dev.chareot.runtime.internal.coordination;

import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.scheduling.Resident;

/**
 * Summarizes the steps that some chares have reached, so that an error can name those that are
 * furthest behind.
 */
final class StepProgress {
  private int lowestStep = Integer.MAX_VALUE;
  private int highestStep;

  /** The chares at the lowest step. */
  private WaitList laggards = new WaitList();

  /** Whether a chare has synced, and waits at a barrier to be resumed. */
  private boolean held;

  void add(Resident resident) {
    if (resident.takesSteps()) {
      held |= resident.resumedStep() < resident.step();
      highestStep = Math.max(highestStep, resident.step());
      if (lowerTo(resident.step())) {
        laggards.add("these did not sync again", resident::toString);
      }
    }
  }

  void add(StepProgress other) {
    held |= other.held;
    highestStep = Math.max(highestStep, other.highestStep);
    if (lowerTo(other.lowestStep)) {
      laggards.addAll(other.laggards);
    }
  }

  /** Lowers the lowest step if need be, and returns whether this step is now the lowest. */
  private boolean lowerTo(int step) {
    if (step < lowestStep) {
      lowestStep = step;
      laggards = new WaitList();
    }
    return step == lowestStep;
  }

  /** Whether some chares stopped before a step, and others went further. */
  boolean hasLaggardsBefore(int step) {
    return lowestStep < Math.min(step, highestStep);
  }

  boolean holdsChares() {
    return held;
  }

  /** Says how far the chares came, and names those that are furthest behind. */
  String describeLaggards() {
    return "some chares reached step %d, but others stopped at step %d%s"
        .formatted(highestStep, lowestStep, laggards);
  }
}
