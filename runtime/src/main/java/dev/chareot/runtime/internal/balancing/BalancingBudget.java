package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Effort;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a run under {@code auto} starts a plan, and how much that may cost.
 *
 * <p>Apart from the first plan, which loads the strategy's code, balancing may take a twentieth of
 * the run. It starts when uneven workers have lost more time than a plan costs, and each plan that
 * does not halve that loss doubles the bar. Up to half of the budget may go to reviewing the
 * mapping, and most of the rest to improving it at a higher effort.
 */
final class BalancingBudget {
  static final double SHARE = 0.05;

  /** Reviews wait while they have taken this part of the budget. */
  private static final double REVIEW_PART = 0.5;

  private static final double IMPROVEMENT_PART = 0.4;

  /**
   * Steps still to come count towards the budget, up to this multiple of the time so far, since
   * early steps are slow.
   */
  private static final double MOST_FORESIGHT = 3;

  /** What a first plan is taken to cost, with its code still to be loaded. */
  private static final double FIRST_COST_NANOS = 100e6;

  /** The part of the first plan's time that later ones are taken to need. */
  private static final double RECURRING_SHARE_OF_FIRST = 0.1;

  /**
   * The rest of the run must promise this multiple of a plan's price, since a loss may pass by
   * itself.
   */
  private static final double LEAST_RETURN = 2;

  /** A meter takes the median of three samples, so it shows a jump after two. */
  private static final int CHECKS_TO_CONFIRM = 2;

  /**
   * An improvement is given up only if uneven workers lose this much more of the time than before
   * it.
   */
  private static final double LEAST_JUMP = 0.1;

  /** The least time that is worth giving a strategy at more than the lowest effort. */
  private static final double LEAST_IMPROVEMENT_NANOS = 1e9;

  /**
   * The next improvement waits until it can have this multiple of the time that the last one took.
   */
  private static final double IMPROVEMENT_GROWTH = 8;

  private final BalancingPolicy policy;
  private final Scrutiny scrutiny;
  private final PlanRequest.Reason firstReason;
  private final int workers;
  private final ReviewBackoff backoff = new ReviewBackoff();
  private LostTimeMeter loss;
  private double elapsedNanos;
  private double stepNanos;
  private double quickNanos;
  private double reviewNanos;
  private double improvingNanos;
  private double costNanos = FIRST_COST_NANOS;
  private int plans;
  private int phaseStep;
  private int lastReviewStep;
  private double patience = 1;
  private double rateBeforeLastPlan = Double.POSITIVE_INFINITY;

  /** The effort of the next improvement, or null if there is to be none. */
  private @Nullable Effort nextEffort;

  private double improvementNanos = LEAST_IMPROVEMENT_NANOS;
  private @Nullable PlanRequest current;
  private double rateBeforeRequest;

  /** How often the mapping is looked at while the workers are even. */
  enum Scrutiny {
    NONE,
    /** At the start. */
    ONCE,
    /** At the start, and then in reviews. */
    REGULAR
  }

  BalancingBudget(
      BalancingPolicy policy,
      Scrutiny scrutiny,
      int workers,
      int firstStep,
      PlanRequest.Reason firstReason) {
    this.firstReason = firstReason;
    this.workers = workers;
    this.phaseStep = firstStep;
    this.policy = policy;
    this.scrutiny = scrutiny;
    this.loss = new LostTimeMeter(policy.imbalance(), workers);
    this.nextEffort = policy.effort().isEmpty() ? Effort.NORMAL : null;
  }

  /** Takes in the time between two checks. A quick plan that is being made will mend its loss. */
  void observe(CheckInterval interval) {
    stepNanos = interval.stepNanos();
    if (current == null || isImprovement(current)) {
      loss.add(interval);
    }
  }

  /** Notes that the meters have been emptied, so that a plan must wait for new figures. */
  void phaseBegan(int step) {
    phaseStep = step;
  }

  /**
   * The plan to start now, if any. It must be {@linkplain #charge charged} before the next call.
   *
   * @param ageNanos the run's time so far
   * @param settlingSteps the steps that a phase needs for its loads to be measured
   * @param remainingSteps those that a plan could still speed up
   */
  Optional<PlanRequest> nextRequest(
      int step, long ageNanos, int settlingSteps, long remainingSteps) {
    elapsedNanos = (double) ageNanos;
    current =
        step - phaseStep < settlingSteps
            ? null
            : choose((step - lastReviewStep) / settlingSteps, (double) remainingSteps * stepNanos);
    rateBeforeRequest = loss.meanRate();
    return Optional.ofNullable(current);
  }

  private @Nullable PlanRequest choose(int phasesSinceReview, double remainingNanos) {
    double budgetNanos =
        SHARE * (elapsedNanos + Math.min(remainingNanos, MOST_FORESIGHT * elapsedNanos));
    double unspentNanos = budgetNanos - quickNanos - improvingNanos;
    if (plans == 0 && scrutiny != Scrutiny.NONE) {
      return quick(firstReason);
    }
    if (unspentNanos < 0) {
      return null;
    }
    if (hasLostEnough(remainingNanos)) {
      return quick(PlanRequest.Reason.UNEVEN_WORKERS);
    }
    double spareNanos = Math.min(unspentNanos, IMPROVEMENT_PART * budgetNanos - improvingNanos);
    boolean mayImprove = plans > 0 && remainingNanos > elapsedNanos / 2;
    if (mayImprove && nextEffort != null && spareNanos >= improvementNanos) {
      Duration affordable = Duration.ofNanos((long) spareNanos);
      return new PlanRequest(
          PlanRequest.Reason.NEW_MAPPING,
          nextEffort,
          Collections.min(List.of(affordable, policy.timeLimit())));
    }
    boolean reviewDue = scrutiny == Scrutiny.REGULAR && phasesSinceReview >= backoff.phaseLengths();
    // Reviews do not borrow from the steps to come, so that they are spread over the whole run.
    return reviewDue && reviewNanos <= REVIEW_PART * SHARE * elapsedNanos
        ? quick(PlanRequest.Reason.REVIEW)
        : null;
  }

  /**
   * Besides its own time, a balancing costs about a step, while the chares come to a stop and start
   * again.
   */
  private boolean hasLostEnough(double remainingNanos) {
    double price = costNanos + stepNanos;
    return loss.unevenChecks() >= CHECKS_TO_CONFIRM
        && loss.lostNanos() > patience * price
        && loss.currentRate() * remainingNanos > LEAST_RETURN * price;
  }

  private PlanRequest quick(PlanRequest.Reason reason) {
    return new PlanRequest(reason, policy.effortOr(Effort.FAST), policy.timeLimit());
  }

  private boolean isImprovement(PlanRequest request) {
    return request.effort() != policy.effortOr(Effort.FAST);
  }

  /** Whether an improvement is being made for loads that have since jumped. */
  boolean isImprovementOvertaken(long remainingSteps) {
    return current != null
        && isImprovement(current)
        && loss.currentRate() > rateBeforeRequest + LEAST_JUMP
        && hasLostEnough((double) remainingSteps * stepNanos);
  }

  /** Charges an improvement that was given up. The loss that ended it still counts. */
  void chargeAbandoned(long nanos) {
    improvingNanos += (double) nanos;
    current = null;
  }

  /** Charges the plan that has just been carried out at this step. */
  void charge(int step, PlanningTime planning, double heldNanos, boolean moved) {
    PlanRequest request = requireNonNull(current);
    double nanos = (double) planning.cpuNanos() + heldNanos;
    if (isImprovement(request)) {
      noteImprovement(request, (double) planning.wallNanos());
      improvingNanos += nanos;
    } else if (plans == 0) {
      costNanos = RECURRING_SHARE_OF_FIRST * nanos;
    } else {
      costNanos = nanos;
      quickNanos += nanos;
      reviewNanos += request.reason() == PlanRequest.Reason.REVIEW ? nanos : 0;
    }
    if (request.reason() == PlanRequest.Reason.UNEVEN_WORKERS) {
      patience = loss.meanRate() > rateBeforeLastPlan / 2 ? 2 * patience : 1;
      rateBeforeLastPlan = loss.currentRate();
    } else {
      backoff.note(moved);
      lastReviewStep = step;
    }
    plans++;
    current = null;
    phaseStep = step;
    loss = new LostTimeMeter(policy.imbalance(), workers);
  }

  /**
   * An improvement that was cut short is tried again at the same effort, when there is more time.
   */
  private void noteImprovement(PlanRequest request, double planningNanos) {
    improvementNanos = Math.max(LEAST_IMPROVEMENT_NANOS, IMPROVEMENT_GROWTH * planningNanos);
    if (planningNanos < (double) TimeUnit.NANOSECONDS.convert(request.timeLimit())) {
      nextEffort = request.effort() == Effort.NORMAL ? Effort.BEST : null;
    }
  }
}
