package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.scheduling.Resident;

/** Hears of the chares that one worker sends and receives. */
public interface MigrationListener {
  /** A chare is about to change its processor. */
  void moving(Resident chare, int processor);

  void leftJvm(Resident chare);

  void enteredJvm(Resident chare);

  /** On the root: something for the user to know. Each text comes once. */
  void warning(String text);
}
