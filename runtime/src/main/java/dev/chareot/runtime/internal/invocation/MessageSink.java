package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.internal.transport.Envelope;

/** Takes the messages of one caller: a worker, for the chares that it runs, or the program. */
public interface MessageSink {
  /** Sends a call, whose arguments have been copied. */
  void post(ProxyTarget target, Invocation invocation);

  /** Sends a value for the program by way of the root, and counts it in the backlog. */
  void postToProgram(Envelope<?> envelope, long bytes);
}
