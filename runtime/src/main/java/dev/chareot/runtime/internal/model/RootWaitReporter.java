package dev.chareot.runtime.internal.model;

/**
 * A protocol whose root knows what is unfinished, and can ask the workers who is missing from it.
 */
public interface RootWaitReporter {
  /** Adds to the list, and then runs {@code done} on the root's thread. */
  void describeWaits(WaitList waits, Runnable done);
}
