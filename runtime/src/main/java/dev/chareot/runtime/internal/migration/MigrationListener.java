package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.scheduling.Resident;

/** Is told of the chares that one worker sends and receives. */
public interface MigrationListener {
  /** Called just before a chare changes its processor. */
  void moving(Resident chare, int processor);

  /** Called when a chare has left for another worker. The result runs there, as it arrives. */
  ArrivalAction departed(Resident chare);

  void leftJvm(Resident chare);

  void enteredJvm(Resident chare);

  /** Called on the root with a warning for the user, once for each text. */
  void warning(String text);
}
