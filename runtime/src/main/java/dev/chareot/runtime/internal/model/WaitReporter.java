package dev.chareot.runtime.internal.model;

/** A protocol that can say what it is still waiting for on its worker, when a run has stalled. */
public interface WaitReporter {
  void describeWaits(WaitList waits);
}
