package dev.chareot.runtime.internal.messaging;

import org.jspecify.annotations.Nullable;

/** An envelope that carries the program's own data, and not the runtime's. */
public interface Payload extends Envelope {
  /** For a payload that is not counted in the backlog. */
  long NOT_COUNTED = -1;

  /** What it is counted as in the backlog of whichever JVM holds it. */
  default long backlogBytes() {
    return NOT_COUNTED;
  }

  /** The multicast that it carries, if any. That is counted in place of {@link #backlogBytes}. */
  default @Nullable Invocation multicast() {
    return null;
  }
}
