package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.Snapshot;

/** The entry methods of a compute. */
interface Compute {
  void positions(int step, Snapshot snapshot);
}
