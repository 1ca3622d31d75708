package dev.chareot.runtime.internal.quiescence;

/**
 * What the quiescence detector must know about the program, which sends from a thread of its own.
 */
public interface ProgramActivity {
  /** Returns how many envelopes the program has sent. */
  long sent();

  /**
   * Blocks the program's further sends and returns true, if its count of sends is still as given.
   */
  boolean freezeAt(long sent);

  /** Returns whether the program is blocked, and its count of sends is still as given. */
  boolean stuckSince(long sent);

  boolean cancelled();

  /**
   * Returns whether the program has a send that is held until the chares can do nothing more
   * without it.
   */
  boolean holdsSend();

  void releaseHeldSend();
}
