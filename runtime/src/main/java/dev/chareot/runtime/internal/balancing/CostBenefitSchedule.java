package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Score;
import dev.chareot.runtime.internal.measurement.PhaseOutlook;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.function.Supplier;

/**
 * Balances when the predicted gain repays the measured cost.
 *
 * <p>The first stop always balances, which mends the first mapping and measures the cost. After
 * that the gain is the share of a step that is lost beyond what the last balancing achieved. It is
 * counted over as many steps again as the mapping has lasted, or to the run's end if that is
 * nearer. Stops that balance nothing come ever further apart.
 *
 * <p>Costs are counted in steps. Declared loads have no unit of time, and a run on them should
 * repeat exactly, so there the cost is a constant.
 */
final class CostBenefitSchedule implements BalancingSchedule {
  /**
   * The part of the first balancing's time that later ones will take too. The rest goes to loading
   * and compiling the strategy.
   */
  private static final double RECURRING_SHARE_OF_FIRST_COST = 0.25;

  /**
   * How much longer a gain over the first plan is expected to last. That plan rests on times taken
   * before the program was compiled, so its errors persist.
   */
  private static final int WARM_UP_HORIZON_FACTOR = 8;

  /**
   * For this many steps, loads still shift as code is compiled, and a gain of {@link #WARM_UP_GAIN}
   * is reason enough to balance.
   */
  private static final int WARM_UP_STEPS = 200;

  private static final double WARM_UP_GAIN = 0.05;

  /**
   * If steps have become faster by this factor since a plan, the plan rested on the loads of
   * uncompiled code.
   */
  private static final double WARM_UP_SPEED_UP = 1.1;

  private static final double DECLARED_COST_STEPS = 2;

  /** The share of a step that is taken to grow with the hops. */
  private static final double NETWORK_SHARE = 0.25;

  /** A rise in hops per byte within this factor is taken for noise. */
  private static final double HOP_TOLERANCE = 1.1;

  /**
   * Up to this much imbalance just after a repeated balancing is taken for noise, which no plan can
   * remove.
   */
  private static final double MAX_NOISE = 0.1;

  /**
   * Stops that balance nothing take at most this share of the time, once the loads have settled.
   */
  private static final double SETTLED_STOPS_SHARE = 0.01;

  private static final double UNSETTLED_STOPS_SHARE = 0.04;

  /** Stops are at most this many of the shortest phases apart, unless they are expensive. */
  private static final int LONGEST_PHASE_FACTOR = 8;

  /** A balancing that takes longer than a phase waits until this many stops have seen its gain. */
  private static final int STOPS_TO_CONFIRM = 3;

  private final Deque<Double> recentGains = new ArrayDeque<>();
  private final StepPlan plan;
  private final double limit;
  private final boolean timed;
  private PhaseOutlook latest = new PhaseOutlook(0, 0, 1, 0);
  private boolean due;
  private int balancings;
  private int balancedStep;
  private double balancedMsPerStep;
  private double costMs;
  private double achievedImbalance;
  private double plannedHopsPerByte;
  private long phaseSteps;

  CostBenefitSchedule(StepPlan plan, double limit, boolean timed) {
    this.plan = plan;
    this.limit = limit;
    this.timed = timed;
  }

  @Override
  public boolean isDue(PhaseOutlook outlook) {
    boolean premature = restsOnColdCode(outlook);
    if (timed && due && balancings > 1 && !premature) {
      achievedImbalance =
          Math.max(achievedImbalance, Math.min(achievedImbalance + MAX_NOISE, outlook.imbalance()));
    }
    achievedImbalance = Math.min(achievedImbalance, outlook.imbalance());
    latest = outlook;

    double cost = timed ? inSteps(costMs) : DECLARED_COST_STEPS;
    boolean warmingUp = premature && gainPerStep() > WARM_UP_GAIN;
    double confirmed = confirmedGain();
    double gain = cost > plan.shortestPhase() ? confirmed : gainPerStep();
    due = balancings == 0 || (warmingUp && horizon() > 0) || gain * horizon() > cost;
    return due;
  }

  /**
   * Notes this stop's gain, and returns the least of the last few, so that brief noise does not
   * count.
   */
  private double confirmedGain() {
    recentGains.addLast(gainPerStep());
    if (recentGains.size() > STOPS_TO_CONFIRM) {
      recentGains.removeFirst();
    }
    return Collections.min(recentGains);
  }

  /** Whether the last plan was made before the loads had settled. */
  private boolean restsOnColdCode(PhaseOutlook outlook) {
    return timed
        && outlook.step() < WARM_UP_STEPS
        && (balancings == 1 || outlook.msPerStep() * WARM_UP_SPEED_UP < balancedMsPerStep);
  }

  /** The steps for which a gain is expected to last. */
  private long horizon() {
    long age = (long) latest.step() - balancedStep;
    long lasting = timed && balancings == 1 ? WARM_UP_HORIZON_FACTOR * age : age;
    return Math.min(lasting, plan.lastStep() - latest.step());
  }

  private double gainPerStep() {
    double gain = latest.imbalance() > limit ? 1 - achievedImbalance / latest.imbalance() : 0;
    if (latest.hopsPerByte() > plannedHopsPerByte * HOP_TOLERANCE) {
      gain += NETWORK_SHARE * (1 - plannedHopsPerByte / latest.hopsPerByte());
    }
    return gain;
  }

  @Override
  public void planned(Supplier<Score> score) {
    Score planned = score.get();
    achievedImbalance = planned.imbalance();
    plannedHopsPerByte = planned.hopsPerByte();
  }

  @Override
  public int stepsToNextStop(double stoppedMs) {
    if (due) {
      costMs = balancings == 0 ? RECURRING_SHARE_OF_FIRST_COST * stoppedMs : stoppedMs;
      balancings++;
      balancedStep = latest.step();
      balancedMsPerStep = latest.msPerStep();
      phaseSteps = plan.shortestPhase();
    } else {
      phaseSteps =
          gainPerStep() > 0 ? plan.shortestPhase() : Math.min(longestPhase(), 2 * phaseSteps);
    }
    double affordable = timed && !due ? affordableWait(stoppedMs) : 0;
    double periods = Math.ceil(Math.max((double) phaseSteps, affordable) / plan.period());
    return (int) Math.min(periods * plan.period(), plan.lastStep() - latest.step());
  }

  private long longestPhase() {
    return (long) LONGEST_PHASE_FACTOR * plan.shortestPhase();
  }

  /**
   * Returns the steps to wait so that stops take little of the run's time. The wait is at most the
   * run's age, so that one slow stop cannot suspend balancing for long.
   */
  private double affordableWait(double stoppedMs) {
    double share = phaseSteps == longestPhase() ? SETTLED_STOPS_SHARE : UNSETTLED_STOPS_SHARE;
    return Math.min(latest.step(), inSteps(stoppedMs) / share);
  }

  private double inSteps(double ms) {
    return ms > 0 ? ms / latest.msPerStep() : 0;
  }
}
