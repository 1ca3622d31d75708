package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;

/** The entry methods of a processor's count. */
interface Tally {
  /** Adds this count to a reduction over all processors. */
  void report(Callback<Long> total);
}
