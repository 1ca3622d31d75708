package dev.chareot.benchmarks.internal.workload;

import dev.chareot.runtime.Callback;

/** The entry methods of a {@link FilterCell}. */
public interface FilterCellEntries {
  /** Takes all the steps, and then contributes the passes done and a hash of the signal. */
  void runSteps(Callback<long[]> totals);

  void receiveStrip(int step, int direction, double[] strip);
}
