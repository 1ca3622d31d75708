package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.balancing.BalancingPolicy;
import dev.chareot.runtime.internal.balancing.Pauses;

/**
 * One stretch of a run on one set of JVMs. A loss or a regrouping starts the next.
 *
 * @param number counts from 0 in each run
 * @param firstStep 0, or the step of the checkpoint that it starts from
 * @param period as {@link BalancingPolicy#period}
 * @param originNanos what the leader's clock read when the first attempt began
 */
public record Attempt(
    int number,
    Roster roster,
    Premise premise,
    int firstStep,
    int period,
    Pauses pauses,
    long originNanos) {
  /** The same attempt, as another JVM sees it. */
  public Attempt seenFrom(int jvm) {
    return new Attempt(
        number, roster.seenFrom(jvm), premise, firstStep, period, pauses, originNanos);
  }
}
