package dev.chareot.runtime.internal.model;

/**
 * One stretch of a run on one set of JVMs. A loss or a regrouping starts the next.
 *
 * @param number counts from 0 in each run
 * @param firstStep 0, or the step of the checkpoint that it starts from
 * @param period as {@link BalancingPolicy#period}
 * @param originNanos what the leader's clock read when the first attempt began
 */
public record RunAttempt(
    int number,
    Roster roster,
    ProgramInputs inputs,
    int firstStep,
    int period,
    CheckpointSchedule checkpointSchedule,
    long originNanos) {
  /** The same attempt, as another JVM sees it. */
  public RunAttempt seenFrom(int jvm) {
    return new RunAttempt(
        number, roster.seenFrom(jvm), inputs, firstStep, period, checkpointSchedule, originNanos);
  }

  /** Whether another JVM or a checkpoint may name what the program makes. */
  public boolean isPortable() {
    return checkpointSchedule.any() || firstStep > 0 || roster.jvms() > 1;
  }
}
