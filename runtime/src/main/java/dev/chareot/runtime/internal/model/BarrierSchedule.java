package dev.chareot.runtime.internal.model;

import java.math.BigInteger;

/**
 * The steps at which a run has barriers, where chares report to the root and may be held. They are
 * the steps of the balancing period and of checkpoints. Barriers are numbered from 0, and every
 * worker computes them from the plan, so no message announces one.
 */
public final class BarrierSchedule {
  /**
   * The steps between barriers in a run that is never balanced, which needs some in order to stop
   * or regroup on request.
   */
  private static final int UNBALANCED_PERIOD = 20;

  private final Series regular;
  private final Series checkpoints;
  private final Series both;
  private final boolean balances;

  /** The multiples of a period, from one step to another. A period of 0 has none. */
  private record Series(long period, long from, long to) {
    boolean includes(int step) {
      return period > 0 && step >= from && step <= to && step % period == 0;
    }

    long countUpTo(int step) {
      long end = Math.min(to, step);
      return period == 0 || end < from ? 0 : end / period - (from - 1) / period;
    }

    Series and(Series other) {
      long common =
          period == 0 || other.period == 0
              ? 0
              : period
                  / BigInteger.valueOf(period).gcd(BigInteger.valueOf(other.period)).longValue()
                  * other.period;
      return new Series(common, Math.max(from, other.from), Math.min(to, other.to));
    }
  }

  /**
   * Lays out the barriers of a run.
   *
   * @param firstStep 0, or the step that the run has been restored at
   */
  public BarrierSchedule(StepPlan plan, int firstStep, CheckpointSchedule checkpointSchedule) {
    long lead = plan.isAuto() ? plan.settlingSteps() : 1;
    int unbalanced = checkpointSchedule.onRequest() ? UNBALANCED_PERIOD : 0;
    int atEnd = checkpointSchedule.atEnd() && plan.hasEnd() ? plan.lastStep() : 0;
    this.balances = plan.period() > 0;
    this.regular =
        new Series(balances ? plan.period() : unbalanced, firstStep + lead, plan.lastStep() - 1L);
    this.checkpoints =
        new Series(
            checkpointSchedule.every() > 0 ? checkpointSchedule.every() : atEnd,
            firstStep + 1L,
            plan.lastStep());
    this.both = regular.and(checkpoints);
  }

  public boolean includes(int step) {
    return regular.includes(step) || checkpoints.includes(step);
  }

  public boolean mayBalanceAt(int step) {
    return balances && regular.includes(step);
  }

  public boolean checkpointsAt(int step) {
    return checkpoints.includes(step);
  }

  /**
   * Returns the step of the next checkpoint after this step, or a step that no run reaches if there
   * is none.
   */
  public int checkpointAfter(int step) {
    long period = checkpoints.period();
    return (int)
        Math.min(Integer.MAX_VALUE, period == 0 ? Long.MAX_VALUE : (step / period + 1) * period);
  }

  /** Returns how many barriers lie at or before a step. */
  public int countUpTo(int step) {
    return (int) (regular.countUpTo(step) + checkpoints.countUpTo(step) - both.countUpTo(step));
  }

  public int stepOf(int barrier) {
    int low = 0;
    int high = Integer.MAX_VALUE;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (countUpTo(middle) > barrier) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
