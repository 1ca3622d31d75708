package dev.chareot.runtime.internal.invocation;

import org.jspecify.annotations.Nullable;

/** An envelope that carries the program's own data, and not the runtime's. */
public interface Payload {
  /** The size of a payload that is not counted in the backlog. */
  long NOT_COUNTED = -1;

  /** Returns the bytes that this payload adds to the backlog of the JVM that holds it. */
  default long backlogBytes() {
    return NOT_COUNTED;
  }

  /** Returns the call that this payload carries, if any. */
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
