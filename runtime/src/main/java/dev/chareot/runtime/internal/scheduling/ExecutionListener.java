package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.invocation.EntryMethod;
import dev.chareot.runtime.internal.invocation.Invocation;

/** Hears what one worker's chares do, and carries out what they ask for. */
public interface ExecutionListener {
  /** A message from a worker is about to be handled. */
  void delivering(Invocation invocation, int sender);

  /** An entry method is about to run. One that is not timed is counted at its mean time. */
  void callStarting(Resident chare, Invocation invocation, boolean timed);

  void callEnded(Resident chare, EntryMethod method, double nanos);

  /** A chare is about to be created or resumed. */
  void hookStarting(Resident chare);

  void hookEnded(Resident chare, LifecycleHook hook, double nanos);

  /** The code that called {@code sync()} has returned, at this time. */
  void stepEnded(Resident chare, long nanos);

  /** Whether chares may go on past the end of a step, or are held at a barrier there. */
  boolean mayPass(int step);

  void moveRequested(Resident chare, int processor);

  void deletionRequested(Resident chare);
}
