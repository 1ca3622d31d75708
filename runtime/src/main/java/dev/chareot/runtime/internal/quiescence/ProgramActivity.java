package dev.chareot.runtime.internal.quiescence;

/** What the detector must know of the program, which sends from a thread of its own. */
public interface ProgramActivity {
  /** How many envelopes it has sent. */
  long sent();

  /**
   * Holds further sends back and returns true, unless there has been one since the count was as
   * given.
   */
  boolean freezeAt(long sent);

  /** Whether it is blocked, and has sent nothing since its count was as given. */
  boolean stuckSince(long sent);

  boolean cancelled();

  /** Whether it has a send that may go only when the chares can do nothing more without it. */
  boolean holdsSend();

  void releaseHeldSend();
}
