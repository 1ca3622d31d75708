package dev.chareot.runtime;

import dev.chareot.runtime.internal.invocation.ChareProxy;

/** Orders the messages that wait on one worker. A lower number runs first, and the default is 0. */
public final class Priority {
  private Priority() {}

  /** A proxy for the same chares whose messages have a priority. */
  public static <P> P of(long priority, P proxy) {
    return ChareProxy.withPriority(proxy, priority);
  }
}
