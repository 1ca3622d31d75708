package dev.chareot.runtime.internal.measurement;

import java.util.function.Consumer;

/**
 * Measures the phases of a run that has too many chares for the leader to collect their figures.
 */
public interface DistributedPhases {
  /** Called as the first chares start. */
  void runStarted();

  /** Finds out whether the run is in levels, at once if it can. A run that is stays so. */
  void ifInLevels(Runnable inLevels, Runnable otherwise);

  /**
   * Ends a phase, at a barrier that holds the chares or in a run that is quiescent.
   *
   * @param step where the next phase begins
   * @param forBalancer whether the JVMs are to keep the figures for a plan
   * @param watched whether an observer is to see the traffic
   */
  void endPhase(
      int step, int steps, boolean forBalancer, boolean watched, Consumer<PhaseTotals> then);
}
