package dev.chareot.runtime.internal.coordination;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the program from sending while the whole run must stand still. Its thread keeps running
 * meanwhile. The root's thread makes every call.
 */
public interface ProgramFreezer {

  /**
   * Runs an action once no message is in flight and the program is frozen. Passing null cancels the
   * wait.
   */
  void freezeWhenDrained(@Nullable Runnable action);

  /** Lets the program send again. */
  void thaw();

  boolean cancelled();
}
