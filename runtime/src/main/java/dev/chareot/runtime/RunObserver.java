package dev.chareot.runtime;

/** Watches a run. Calls may come from a worker's thread, so they should be quick. */
public interface RunObserver {
  /** The program will take this many steps. */
  default void stepsPlanned(int steps) {}

  /** Some chare has finished this step. Not every step is reported. */
  default void stepReached(int step) {}

  /** A phase is over. */
  default void phaseEnded(Phase phase) {}

  /** Something is amiss, but the run goes on. By default it is printed on standard error. */
  default void warning(String message) {
    System.err.println("warning: " + message);
  }
}
