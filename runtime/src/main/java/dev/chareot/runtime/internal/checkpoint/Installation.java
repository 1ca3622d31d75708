package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.collectives.GatherFields;
import dev.chareot.runtime.internal.location.Sighting;
import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.Layout;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.List;

/**
 * Gives a worker its chares from a checkpoint. It runs none until every worker has its own.
 *
 * @param absentees the chares whose home it is, and which are elsewhere
 * @param collections how many the program had made
 */
record Installation(
    List<Resident> residents, List<Absentee> absentees, SavedRoot.Totals totals, int collections)
    implements Polls.Query<Boolean> {
  record Absentee(Address address, Sighting sighting) {}

  @Override
  public Boolean answerAt(Worker worker) {
    worker.pause(true);
    worker.serials().startAt(totals.serialBound());
    worker
        .population()
        .restore(totals.incarnation(), worker.id() == Run.ROOT ? totals.created() : 0);
    for (int ordinal = 0; ordinal < collections; ordinal++) {
      worker.router().directory(worker.run().catalog().made().get(ordinal)).markFounded();
    }
    absentees.forEach(absentee -> worker.router().expect(absentee.address(), absentee.sighting()));
    for (Resident resident : residents) {
      if (resident.collection().layout() instanceof Layout.Fixed group) {
        group.members().set(resident.denseIndex(), resident.chare());
      }
      GatherFields.charge(resident.chare(), worker.backlog());
      worker.router().created(resident);
      resident.enqueue(worker.schedule());
    }
    return true;
  }
}
