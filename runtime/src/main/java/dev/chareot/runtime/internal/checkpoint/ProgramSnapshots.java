package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.coordination.ProgramFreezer;
import dev.chareot.runtime.internal.storage.CheckpointSummary;
import java.util.Optional;

/** The program's part in a checkpoint. The root's thread makes every call. */
public interface ProgramSnapshots extends ProgramFreezer {

  /**
   * Returns the reason why the program can never be replayed to where it is now, if there is one.
   */
  Optional<String> obstacle();

  /** Returns the program's part of a checkpoint. The program must be frozen. */
  CheckpointSummary summarize(int step);
}
