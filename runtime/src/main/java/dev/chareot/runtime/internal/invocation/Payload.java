package dev.chareot.runtime.internal.invocation;

import org.jspecify.annotations.Nullable;

/** An envelope that carries the program's own data, and not the runtime's. */
public interface Payload {
  /** For a payload that is not counted in the backlog. */
  long NOT_COUNTED = -1;

  /** What it is counted as in the backlog of whichever JVM holds it. */
  default long backlogBytes() {
    return NOT_COUNTED;
  }

  /** The call that it carries, if any. */
  default @Nullable Invocation invocation() {
    return null;
  }

  /**
   * Whether other envelopes share that call, which is then counted in place of {@link
   * #backlogBytes}.
   */
  default boolean isMulticast() {
    return false;
  }
}
