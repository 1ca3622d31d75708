package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.RunSummary;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Collects, on the root, what balancing has cost and what it has bought. */
public final class SummaryBuilder {
  /**
   * Workers that spend less of their time than this in chares' code are limited by something else.
   */
  private static final double MOSTLY = 0.75;

  /**
   * Workers that are more even than this are not what limits a run, whatever limit was asked for.
   */
  private static final double EVEN_ENOUGH = 1.1;

  private static final int NEVER = -1;

  private final int firstStep;
  private int firstMoveStep = NEVER;
  private Optional<StepWindow> before = Optional.empty();
  private int balancings;
  private double heldMs;
  private double backgroundMs;
  private boolean planPending;

  SummaryBuilder(int firstStep) {
    this.firstStep = firstStep;
  }

  /** Notes that a plan is being made, which the run may end without. */
  public void planStarted() {
    planPending = true;
  }

  /**
   * Notes a plan that has been carried out.
   *
   * @param heldMs how long the chares were held
   * @param backgroundMs the time that the plan took beside the steps
   */
  public void planApplied(boolean moved, double heldMs, double backgroundMs) {
    planPending = false;
    balancings += moved ? 1 : 0;
    this.heldMs += heldMs;
    this.backgroundMs += backgroundMs;
  }

  /** Notes a plan that was given up after this time beside the steps. */
  public void planAbandoned(double backgroundMs) {
    planApplied(false, 0, backgroundMs);
  }

  boolean hasSeenMoves() {
    return firstMoveStep != NEVER;
  }

  /**
   * The steps that show how the run has gone lately: the later half of those since the first move
   * or, before that, since the start.
   */
  Optional<StepWindow> windowUpTo(int step, StepTimes all) {
    return StepWindow.laterHalf(Math.max(firstStep, firstMoveStep), step, all);
  }

  /** Keeps the times of the steps before the first move, which a long run's tables would lose. */
  void firstMove(int step, Optional<StepWindow> window, List<WorkerTotals> workers) {
    firstMoveStep = step;
    before = window.map(steps -> steps.with(workers));
  }

  /** The summary, unless the run has too few steps to time. */
  Optional<RunSummary> build(Optional<StepWindow> last, List<WorkerTotals> workers) {
    List<WorkerUsage> usages = workers.stream().map(WorkerTotals::usage).toList();
    return last.map(after -> summaryOf(before, after.with(workers), usages));
  }

  RunSummary summaryOf(Optional<StepWindow> before, StepWindow after, List<WorkerUsage> usages) {
    WorkerSpeeds speeds = WorkerSpeeds.of(usages);
    double imbalance = speeds.imbalance(after.busyMs());
    double busyShare =
        Math.min(1, Arrays.stream(after.busyMs()).average().orElseThrow() / after.msPerStep());
    double coreShare = usages.stream().mapToDouble(WorkerUsage::coreShare).average().orElseThrow();
    return new RunSummary(
        before.map(SummaryBuilder::stretchOf),
        stretchOf(after),
        before.map(first -> speedUp(first, after, speeds)).orElse(1.0),
        balancings,
        heldMs,
        backgroundMs,
        planPending,
        bottleneck(imbalance, busyShare, coreShare),
        imbalance,
        busyShare,
        coreShare);
  }

  /**
   * Steps also get faster as code is compiled. That speeds all workers alike, so balancing is
   * credited with no more than the workers' gain in evenness, and with no more than the clock
   * shows.
   */
  private static double speedUp(StepWindow before, StepWindow after, WorkerSpeeds speeds) {
    double inEvenness = speeds.imbalance(before.busyMs()) / speeds.imbalance(after.busyMs());
    return Math.min(inEvenness, before.msPerStep() / after.msPerStep());
  }

  /** Names the largest of the three losses whose product is the share of time in chares' code. */
  private static RunSummary.Bottleneck bottleneck(
      double imbalance, double busyShare, double coreShare) {
    double evenness = 1 / imbalance;
    double rest = busyShare / (evenness * coreShare);
    if (imbalance > EVEN_ENOUGH && evenness <= rest) {
      return RunSummary.Bottleneck.IMBALANCE;
    }
    if (busyShare >= MOSTLY) {
      return RunSummary.Bottleneck.COMPUTATION;
    }
    return coreShare < rest
        ? RunSummary.Bottleneck.SHARED_CORES
        : RunSummary.Bottleneck.COMMUNICATION;
  }

  private static RunSummary.Stretch stretchOf(StepWindow window) {
    return new RunSummary.Stretch(window.from(), window.to(), window.msPerStep());
  }
}
