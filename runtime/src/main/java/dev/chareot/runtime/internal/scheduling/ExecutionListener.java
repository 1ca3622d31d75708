package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.invocation.EntryMethod;
import dev.chareot.runtime.internal.invocation.Invocation;

/** Is told what one worker's chares do, and carries out what they ask for. */
public interface ExecutionListener {
  /** Called just before a message is handled. */
  void delivering(Invocation invocation, int sender);

  /**
   * Called just before an entry method runs. A call that is not timed is counted at the method's
   * mean time.
   */
  void callStarting(Resident chare, Invocation invocation, boolean timed);

  void callEnded(Resident chare, EntryMethod method, double nanos);

  /** Called just before a chare's {@code onCreate} or {@code onResume} runs. */
  void hookStarting(Resident chare);

  void hookEnded(Resident chare, LifecycleHook hook, double nanos);

  /** Called when the code that called {@code sync()} has returned. */
  void stepEnded(Resident chare, long nanos);

  /** Whether chares may go on past the end of a step, or are held at a barrier there. */
  boolean mayPass(int step);

  void moveRequested(Resident chare, int processor);

  void deletionRequested(Resident chare);
}
