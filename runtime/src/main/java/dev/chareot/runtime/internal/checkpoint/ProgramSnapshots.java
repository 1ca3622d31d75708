package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.storage.CheckpointSummary;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint needs of the program, whose thread goes on running. The root's thread makes
 * every call.
 */
public interface ProgramSnapshots {
  /**
   * Runs an action once no message is on its way and the program can send no more. Null ends the
   * wait.
   */
  void freezeWhenDrained(@Nullable Runnable action);

  /** Lets the program send again. */
  void thaw();

  boolean cancelled();

  /** Why the program can never be replayed to where it is now, if so. */
  Optional<String> obstacle();

  /** The frozen program's part of a checkpoint. */
  CheckpointSummary summarize(int step);
}
