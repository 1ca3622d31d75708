package dev.chareot.runtime.internal.model;

/**
 * The source of time for one run. Under the simulator every reading but {@link #wallNanos} is
 * virtual.
 */
public interface Clock {
  /** Reads the leader's clock. Each reading advances a virtual clock. */
  long nanoTime();

  /** Reads {@link #nanoTime} without moving it on, so that watching a run does not change it. */
  default long peekNanos() {
    return nanoTime();
  }

  /** Reads the real time, for timeouts that a user has to wait for. */
  default long wallNanos() {
    return System.nanoTime();
  }

  /** How far the leader's clock is ahead of this JVM's. */
  default long clockOffsetNanos() {
    return 0;
  }

  /** Whether {@link #nanoTime} starts at 0 and has nothing to do with real time. */
  default boolean isVirtual() {
    return false;
  }
}
