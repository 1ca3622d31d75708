package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.invocation.EntryInterface;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.serialization.MovabilityCheck;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;

/**
 * Checks, before new chares start, that their fields and parameters could leave their JVM. It
 * reports all faults in one message. One thread owns it.
 */
final class MovableStateCheck {
  private final RunAttempt attempt;
  private final boolean checkpoints;
  private final MovabilityCheck check;

  MovableStateCheck(RunAttempt attempt, boolean checkpoints, SerializerRegistry types) {
    this.attempt = attempt;
    this.checkpoints = checkpoints;
    this.check = new MovabilityCheck(types);
  }

  void add(ChareCollection collection) {
    if (attempt.isPortable()) {
      EntryInterface.of(collection).forEachParameter(check::addType);
    }
  }

  void add(Resident chare) {
    // Every JVM makes a group's members for itself, so only a checkpoint has to hold them.
    if (attempt.isPortable() && (chare.collection().movable() || checkpoints)) {
      check.addValue(chare.chare());
    }
  }

  /** Lets go of the chares that have been added. */
  void forgetChares() {
    check.forgetValues();
  }

  void require() {
    // A restart that takes no checkpoints needs the check only to learn which jars to trust.
    if (attempt.checkpointSchedule().any() || attempt.roster().jvms() > 1) {
      check.require();
    }
  }
}
