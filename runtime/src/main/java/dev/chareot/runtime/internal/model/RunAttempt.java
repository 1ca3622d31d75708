package dev.chareot.runtime.internal.model;

/**
 * The settings of one attempt, which is one pass of the program. Losing a JVM starts the next. A
 * JVM that joins or leaves only changes the roster.
 *
 * @param number counts from 0 in each run
 * @param firstStep 0, or the step of the checkpoint that it starts from
 * @param period as {@link BalancingPolicy#period}
 * @param originNanos what the leader's clock read when the first attempt began
 */
public record RunAttempt(
    int number,
    RunOrigin origin,
    Roster roster,
    ProgramInputs inputs,
    int firstStep,
    int period,
    CheckpointSchedule checkpointSchedule,
    long originNanos) {
  /** The same attempt, as another JVM sees it. */
  public RunAttempt seenFrom(int jvm) {
    return with(roster.seenFrom(jvm), inputs);
  }

  public RunAttempt with(Roster newRoster, ProgramInputs newInputs) {
    return new RunAttempt(
        number, origin, newRoster, newInputs, firstStep, period, checkpointSchedule, originNanos);
  }

  /**
   * Returns whether the program's data may have to go to another JVM or into a checkpoint, or come
   * from one.
   */
  public boolean isPortable() {
    return checkpointSchedule.any() || firstStep > 0 || roster.jvms() > 1;
  }
}
