package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.serialization.MovabilityCheck;
import java.util.List;

/** Refuses, in one message, all that new chares hold or take that could not leave their JVM. */
final class StartCheck {
  private StartCheck() {}

  static void require(Run run, List<Population.Founding> foundings) {
    if (!run.isPortable() || foundings.isEmpty()) {
      return;
    }
    MovabilityCheck check = new MovabilityCheck(run.types());
    for (Population.Founding founding : foundings) {
      ChareCollection collection = founding.collection();
      collection.entries().forEachParameter(check::addType);
      // Every JVM makes a group's members for itself, so only a checkpoint has to hold them.
      if (collection.movable() || run.configuration().checkpoints().recovers()) {
        founding.residents().forEach(resident -> check.addValue(resident.chare()));
      }
    }
    // A restart that takes no checkpoints needs the check only to learn which jars to trust.
    if (run.attempt().pauses().any() || run.roster().jvms() > 1) {
      check.require();
    }
  }
}
