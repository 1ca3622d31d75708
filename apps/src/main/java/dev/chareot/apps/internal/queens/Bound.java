package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;

/** The entry methods of a JVM's best solution so far. */
interface Bound {
  /** Keeps a solution if it is the earliest yet. */
  void offer(Solution solution);

  /** Sends the earliest solution. */
  void report(Callback<Solution> answer);
}
