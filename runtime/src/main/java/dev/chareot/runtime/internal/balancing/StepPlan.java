package dev.chareot.runtime.internal.balancing;

/**
 * What is known in advance of a run's steps.
 *
 * @param period the steps between balancing points, or 0 if there are none
 * @param cycle the steps after which the program's work repeats
 */
public record StepPlan(int period, int lastStep, int cycle) {
  private static final int UNKNOWN = Integer.MAX_VALUE;

  /** The stretch that loads are sampled over when a phase has no known length. */
  private static final int OPEN_ENDED_SPAN = 120;

  public static StepPlan open(int period) {
    return new StepPlan(period, UNKNOWN, 1);
  }

  public StepPlan endingAt(int step) {
    if (step < 0) {
      throw new IllegalArgumentException("a run cannot have " + step + " steps");
    }
    return new StepPlan(period, step, cycle);
  }

  public StepPlan repeatingEvery(int steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("a cycle cannot have " + steps + " steps");
    }
    return new StepPlan(period, lastStep, steps);
  }

  boolean balancesAfter(int step) {
    return period > 0 && step % period == 0 && step < lastStep;
  }

  /** Work after the last step, such as handing in results, belongs to no phase. */
  boolean isOver(int step) {
    return step >= lastStep && lastStep > 0;
  }

  /** The whole cycles that make one sample of a chare's load. */
  int sampleSteps() {
    int span = Math.min(period > 0 ? period : UNKNOWN, lastStep);
    int cycles = (span == UNKNOWN ? OPEN_ENDED_SPAN : span) / cycle;
    return cycle * Math.max(1, cycles / Meter.SAMPLES);
  }

  boolean endsSample(int step) {
    int intoPhase = period > 0 ? (step - 1) % period + 1 : step;
    return intoPhase % sampleSteps() == 0;
  }
}
