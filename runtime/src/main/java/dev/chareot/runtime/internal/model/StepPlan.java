package dev.chareot.runtime.internal.model;

/**
 * What is known in advance of a run's steps.
 *
 * @param every the steps between balancing points, 0 if there are none, or {@link #AUTO}
 * @param cycle the steps after which the program's work repeats
 */
public record StepPlan(int every, int lastStep, int cycle) {
  /**
   * Chares report at every period, and the balancing schedule chooses at which of them they stop.
   */
  public static final int AUTO = -1;

  /** A meter keeps so many samples of its load, and uses their median. */
  private static final int SAMPLES_PER_PHASE = 3;

  private static final int UNKNOWN = Integer.MAX_VALUE;

  /** The stretch that loads are sampled over when a phase has no known length. */
  private static final int OPEN_ENDED_SPAN = 120;

  private static final int LEAST_AUTO_PERIOD = 10;

  /** Two samples let a meter set aside the one that met a pause. */
  private static final int LEAST_AUTO_PERIODS_IN_A_PHASE = 2;

  public static StepPlan open(int every) {
    return new StepPlan(every, UNKNOWN, 1);
  }

  public StepPlan endingAt(int step) {
    if (step < 0) {
      throw new IllegalArgumentException("a run cannot have " + step + " steps");
    }
    return new StepPlan(every, step, cycle);
  }

  public StepPlan repeatingEvery(int steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("a cycle cannot have " + steps + " steps");
    }
    return new StepPlan(every, lastStep, steps);
  }

  public boolean isAuto() {
    return every == AUTO;
  }

  /** The steps between the points at which balancing may happen, or 0 if there are none. */
  public int period() {
    return isAuto() ? cycle * ((LEAST_AUTO_PERIOD - 1) / cycle + 1) : every;
  }

  /** The step of the first point, and the fewest steps in any phase but the last. */
  public int shortestPhase() {
    long periods = isAuto() ? LEAST_AUTO_PERIODS_IN_A_PHASE : 1;
    return (int) Math.min(UNKNOWN, periods * period());
  }

  public boolean hasEnd() {
    return lastStep != UNKNOWN;
  }

  /** Work after the last step, such as handing in results, belongs to no phase. */
  public boolean isOver(int step) {
    return step >= lastStep && lastStep > 0;
  }

  /** The whole cycles that make one sample of a chare's load. */
  public int sampleSteps() {
    if (isAuto() && lastStep > shortestPhase()) {
      return period();
    }
    int span = Math.min(every > 0 ? every : UNKNOWN, lastStep);
    int cycles = (span == UNKNOWN ? OPEN_ENDED_SPAN : span) / cycle;
    return cycle * Math.max(1, cycles / SAMPLES_PER_PHASE);
  }

  public boolean endsSample(int step) {
    int intoPhase = every > 0 ? (step - 1) % every + 1 : step;
    return intoPhase % sampleSteps() == 0;
  }
}
