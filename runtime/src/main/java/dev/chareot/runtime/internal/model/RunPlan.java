package dev.chareot.runtime.internal.model;

/**
 * The steps of one attempt, and the barriers among them. The program changes the plan only before
 * any chare starts. Any thread may read it.
 */
public final class RunPlan {
  private final int firstStep;
  private final CheckpointSchedule checkpointSchedule;

  // Not volatile, as every message reads them: the envelope that starts the chares publishes them.
  private StepPlan steps;
  private BarrierSchedule barriers;

  public RunPlan(RunAttempt attempt) {
    this.firstStep = attempt.firstStep();
    this.checkpointSchedule = attempt.checkpointSchedule();
    this.steps = StepPlan.open(attempt.period());
    this.barriers = new BarrierSchedule(steps, firstStep, checkpointSchedule);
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

  public BarrierSchedule barriers() {
    return barriers;
  }

  public void replan(StepPlan changed) {
    steps = changed;
    barriers = new BarrierSchedule(changed, firstStep, checkpointSchedule);
  }
}
