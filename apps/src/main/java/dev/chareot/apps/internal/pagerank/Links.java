package dev.chareot.apps.internal.pagerank;

/** The entry methods of the links that leave a run of pages. */
interface Links {
  /** Sends the run's ranks along its links. */
  void scatter(int step, double[] ranks);
}
