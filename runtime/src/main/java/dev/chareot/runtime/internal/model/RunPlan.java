package dev.chareot.runtime.internal.model;

/**
 * The steps of one attempt, and the barriers among them. The program changes the plan only before
 * any chare starts. Any thread may read it.
 */
public final class RunPlan {
  private final int firstStep;
  private final CheckpointSchedule checkpointSchedule;
  private final boolean regrouped;

  // Not volatile, as every message reads them: the envelope that starts the chares publishes them.
  private StepPlan steps;
  private BarrierSchedule barriers;

  private volatile boolean mapped;
  private boolean inheritsMapping;

  public RunPlan(RunAttempt attempt) {
    this(attempt.firstStep(), attempt.checkpointSchedule(), StepPlan.open(attempt.period()), false);
  }

  private RunPlan(
      int firstStep, CheckpointSchedule checkpointSchedule, StepPlan steps, boolean regrouped) {
    this.firstStep = firstStep;
    this.checkpointSchedule = checkpointSchedule;
    this.steps = steps;
    this.regrouped = regrouped;
    this.barriers = new BarrierSchedule(steps, firstStep, checkpointSchedule);
  }

  /** The plan of the workers that go on from a step at which a JVM has joined or left. */
  public RunPlan regroupedAt(int step) {
    RunPlan next = new RunPlan(step, checkpointSchedule, steps, true);
    next.mapped = mapped;
    next.inheritsMapping = mapped;
    return next;
  }

  /** Notes, on the leader, that a strategy's plan has been carried out. */
  public void noteMapped() {
    mapped = true;
  }

  /**
   * Whether earlier workers have had the chares mapped, so that a review will do in place of a
   * first plan.
   */
  public boolean inheritsMapping() {
    return inheritsMapping;
  }

  /** Whether the chares come from other workers of this attempt, and are evenly shared out. */
  public boolean isRegrouped() {
    return regrouped;
  }

  /** 0, or the step of the checkpoint or the regrouping that these workers start from. */
  public int firstStep() {
    return firstStep;
  }

  public CheckpointSchedule checkpointSchedule() {
    return checkpointSchedule;
  }

  public StepPlan steps() {
    return steps;
  }

  public BarrierSchedule barriers() {
    return barriers;
  }

  public void replan(StepPlan changed) {
    steps = changed;
    barriers = new BarrierSchedule(changed, firstStep, checkpointSchedule);
  }
}
