package dev.chareot.runtime.internal.membership;

/** The JVMs that have asked to join a run or to leave it. By default there are none. */
public interface WaitingJvms {
  WaitingJvms NONE = new WaitingJvms() {};

  /** Returns whether any JVM waits to join or to leave. */
  default boolean wantsRegrouping() {
    return false;
  }

  /** Tells each waiting JVM, once, that it must wait because the run cannot be saved. */
  default void postpone(String cause) {}
}
