package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.model.ResolvedCallback;
import dev.chareot.runtime.internal.model.SharedHandle;

/** A callback whose values end up with the program: a channel, or the one behind a future. */
public interface ProgramCallback<T> extends Callback<T>, SharedHandle, ResolvedCallback {
  /** Returns an id that is the same in every JVM, and after a restart. */
  long id();

  /**
   * Hands the program a value, on the root worker's thread.
   *
   * @param bytes what it counts as in the backlog, or {@link Payload#NOT_COUNTED}
   */
  void deliver(T value, long bytes);
}
