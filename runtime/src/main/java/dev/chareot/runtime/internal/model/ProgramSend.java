package dev.chareot.runtime.internal.model;

import org.jspecify.annotations.Nullable;

/** An envelope that the program may send, and that a replay must then send again. */
public interface ProgramSend {
  /** Names its kind, as in "calls to Cell.start". Checkpoints hold these names. */
  String kind();

  /** What must be the same in a replay. Nothing in it may depend on the machine. */
  @Nullable Object content();
}
