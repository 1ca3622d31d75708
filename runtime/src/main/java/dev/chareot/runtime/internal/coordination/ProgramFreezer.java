package dev.chareot.runtime.internal.coordination;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the program from sending while the whole run must stand still. Its thread keeps running
 * meanwhile. The root's thread makes every call.
 */
public interface ProgramFreezer {
  /**
   * How long to wait for messages to drain. The wait needs a limit, because chares that do not sync
   * may keep each other busy for ever.
   */
  Duration DRAIN_TIMEOUT = Duration.ofMinutes(1);

  String NOT_DRAINED = "chares that do not sync were still busy after a minute";

  /**
   * Runs an action once no message is in flight and the program is frozen. Passing null cancels the
   * wait.
   */
  void freezeWhenDrained(@Nullable Runnable action);

  /** Lets the program send again. */
  void thaw();

  boolean cancelled();
}
