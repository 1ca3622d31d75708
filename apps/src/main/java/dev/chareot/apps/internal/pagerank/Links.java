package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.NoCopy;

/** The entry methods of the links that leave a run of pages. */
interface Links {
  /** Sends the run's ranks along its links. */
  void scatter(int step, @NoCopy double[] ranks);
}
