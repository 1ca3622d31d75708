package dev.chareot.runtime.internal.membership;

/** The JVMs that have asked to join a run or to leave it. By default there are none. */
public interface WaitingJvms {

  /** Returns whether any JVM waits to leave, or has set up and waits to join. */
  default boolean wantsRegrouping() {
    return false;
  }

  /** Tells each waiting JVM, once, why it must wait. */
  default void postpone(String cause) {}
}
