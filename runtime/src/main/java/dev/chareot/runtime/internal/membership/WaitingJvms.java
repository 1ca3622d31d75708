package dev.chareot.runtime.internal.membership;

/** The JVMs that have asked to join a run or to leave it. By default there are none. */
public interface WaitingJvms {
  WaitingJvms NONE = new WaitingJvms() {};

  /** Whether any waits. */
  default boolean wantsRegrouping() {
    return false;
  }

  /** Tells those that have not heard it why the run cannot be saved, so that they must wait. */
  default void postpone(String cause) {}
}
