package dev.chareot.runtime.internal.model;

import org.jspecify.annotations.Nullable;

/** An envelope that the program may send, and that a replay must then send again. */
public interface ProgramSend {
  /** Names the kind of send, as in "calls to Cell.start". Checkpoints hold these names. */
  String kind();

  /**
   * Returns the data that a replay must send again unchanged. Nothing in it may depend on the
   * machine.
   */
  @Nullable Object content();
}
