package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.storage.CheckpointSummary;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The program's part in a checkpoint. The program's thread keeps running meanwhile, so it must be
 * kept from sending. The root's thread makes every call.
 */
public interface ProgramSnapshots {
  /**
   * Runs an action once no message is in flight and the program is frozen, so that it cannot send.
   * Passing null cancels the wait.
   */
  void freezeWhenDrained(@Nullable Runnable action);

  /** Lets the program send again. */
  void thaw();

  boolean cancelled();

  /**
   * Returns the reason why the program can never be replayed to where it is now, if there is one.
   */
  Optional<String> obstacle();

  /** Returns the program's part of a checkpoint. The program must be frozen. */
  CheckpointSummary summarize(int step);
}
