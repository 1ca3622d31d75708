package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.transport.Transport;
import java.util.function.BooleanSupplier;

/**
 * The part of an engine that the program's thread uses: it carries the program's envelopes, and
 * parks the thread while it waits.
 */
public interface ProgramDriver extends Transport {
  /**
   * Holds the program's thread for a short while, or until a condition is true.
   *
   * @return whether it is true
   */
  boolean pauseUntil(BooleanSupplier condition);

  /** Makes a paused program look at its condition again. */
  void wakeProgram();

  /** Whether the workers run on the program's thread, and so only inside {@link #pauseUntil}. */
  default boolean runsWorkersWhilePaused() {
    return false;
  }
}
