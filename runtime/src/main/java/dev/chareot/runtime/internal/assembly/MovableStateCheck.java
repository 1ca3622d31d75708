package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.invocation.EntryInterface;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.scheduling.NewCollection;
import dev.chareot.runtime.internal.serialization.MovabilityCheck;
import java.util.List;

/**
 * Checks, before new chares start, that their fields and parameters could leave their JVM. It
 * reports all faults in one message.
 */
final class MovableStateCheck {
  private MovableStateCheck() {}

  static void require(RunContext run, List<NewCollection> collections) {
    if (!run.attempt().isPortable() || collections.isEmpty()) {
      return;
    }
    MovabilityCheck check = new MovabilityCheck(run.types());
    for (NewCollection created : collections) {
      ChareCollection collection = created.collection();
      EntryInterface.of(collection).forEachParameter(check::addType);
      // Every JVM makes a group's members for itself, so only a checkpoint has to hold them.
      if (collection.movable() || run.configuration().checkpoints().recovers()) {
        created.residents().forEach(resident -> check.addValue(resident.chare()));
      }
    }
    // A restart that takes no checkpoints needs the check only to learn which jars to trust.
    if (run.attempt().checkpointSchedule().any() || run.roster().jvms() > 1) {
      check.require();
    }
  }
}
