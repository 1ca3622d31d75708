package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.internal.measurement.LoadSnapshot;

/** Evens out the workers of one JVM by loans. */
@FunctionalInterface
public interface Lender {
  /** The worker that is to run each vertex of a snapshot of that JVM's own chares. */
  int[] assign(LoadSnapshot own, int jvm, long seed);
}
