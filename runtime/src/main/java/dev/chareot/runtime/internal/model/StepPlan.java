package dev.chareot.runtime.internal.model;

/**
 * What the runtime knows in advance about a run's steps: how many there are, how the work repeats,
 * and how often to balance.
 *
 * @param every the steps between balancing points, 0 if there are none, or {@link #AUTO}
 * @param cycle the steps after which the program's work repeats
 */
public record StepPlan(int every, int lastStep, int cycle) {
  /**
   * The value of {@code every} with which chares report at every period, and the balancing schedule
   * chooses where they stop.
   */
  public static final int AUTO = -1;

  /** The number of load samples that a chare's meter keeps. It uses their median. */
  private static final int SAMPLES_PER_PHASE = 3;

  private static final int UNKNOWN = Integer.MAX_VALUE;

  /** The number of steps that loads are sampled over when a phase has no known length. */
  private static final int OPEN_ENDED_SPAN = 120;

  /** Under auto, the workers are checked and loads are sampled over at least this many steps. */
  private static final int LEAST_AUTO_PERIOD = 5;

  /**
   * Two samples of the shortest period, so that a meter can ignore one that met a pause of the JVM.
   */
  private static final int LEAST_SETTLING_STEPS = 10;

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

  /**
   * Returns the steps between the barriers at which balancing may happen, or 0 if there are none.
   */
  public int period() {
    return isAuto() ? cycle * ((LEAST_AUTO_PERIOD - 1) / cycle + 1) : every;
  }

  /** Returns the steps that a phase needs for its loads to be measured, which are whole periods. */
  public int settlingSteps() {
    return isAuto() ? period() * ((LEAST_SETTLING_STEPS - 1) / period() + 1) : every;
  }

  public boolean hasEnd() {
    return lastStep != UNKNOWN;
  }

  /**
   * Returns whether a chare at this step has finished the run. Its later work, such as handing in
   * results, belongs to no phase.
   */
  public boolean isOver(int step) {
    return step >= lastStep && lastStep > 0;
  }

  /** Returns the steps in one sample of a chare's load, which are a whole number of cycles. */
  public int sampleSteps() {
    if (isAuto() && lastStep > settlingSteps()) {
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
