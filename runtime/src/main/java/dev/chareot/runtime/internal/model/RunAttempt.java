package dev.chareot.runtime.internal.model;

/**
 * The settings of one attempt, which is the part of a run that is spent on one set of JVMs. Losing
 * a JVM, or regrouping so that one can join or leave, starts the next attempt.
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

  /**
   * Returns whether the program's data may have to go to another JVM or into a checkpoint, or come
   * from one.
   */
  public boolean isPortable() {
    return checkpointSchedule.any() || firstStep > 0 || roster.jvms() > 1;
  }
}
