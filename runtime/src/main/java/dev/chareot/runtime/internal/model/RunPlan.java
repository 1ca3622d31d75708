package dev.chareot.runtime.internal.model;

/**
 * The steps of one attempt, and the barriers among them. The program changes the plan only before
 * any chare starts. Any thread may read it.
 */
public final class RunPlan {
  private final int firstStep;
  private final CheckpointSchedule checkpointSchedule;
  private volatile StepPlan steps;
  private volatile BarrierPoints points;

  public RunPlan(RunAttempt attempt) {
    this.firstStep = attempt.firstStep();
    this.checkpointSchedule = attempt.checkpointSchedule();
    this.steps = StepPlan.open(attempt.period());
    this.points = new BarrierPoints(steps, firstStep, checkpointSchedule);
  }

  /** 0, or the step of the checkpoint that the attempt starts from. */
  public int firstStep() {
    return firstStep;
  }

  public CheckpointSchedule checkpointSchedule() {
    return checkpointSchedule;
  }

  public StepPlan steps() {
    return steps;
  }

  public BarrierPoints points() {
    return points;
  }

  public void replan(StepPlan changed) {
    steps = changed;
    points = new BarrierPoints(changed, firstStep, checkpointSchedule);
  }
}
