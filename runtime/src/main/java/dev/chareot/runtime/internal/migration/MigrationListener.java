package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.scheduling.Resident;

/** Is told of the chares that one worker sends and receives. */
public interface MigrationListener {
  /** Called just before a chare changes its processor. */
  void moving(Resident chare, int processor);

  void leftJvm(Resident chare);

  void enteredJvm(Resident chare);

  /** Called on the root with a warning for the user, once for each text. */
  void warning(String text);
}
