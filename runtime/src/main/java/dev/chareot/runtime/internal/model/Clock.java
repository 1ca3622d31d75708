package dev.chareot.runtime.internal.model;

/** The time, as one run sees it. Under the simulator all but {@link #wallNanos} is virtual. */
public interface Clock {
  /** The leader's clock. Reading a virtual clock moves it on. */
  long nanoTime();

  /** Reads {@link #nanoTime} without moving it on, so that watching a run does not change it. */
  default long peekNanos() {
    return nanoTime();
  }

  /** The real time, for limits that the user waits out. */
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
