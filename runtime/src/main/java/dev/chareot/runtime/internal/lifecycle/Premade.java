package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.ResidentState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The chares that a following JVM's own setup has made for its workers. It starts these, and not
 * copies of the leader's, so they keep their transient fields and need not cross the network.
 */
public final class Premade {
  private final Map<Address, Chare> chares = new ConcurrentHashMap<>();

  /** The leader's record of a chare, without the chare. */
  record Claim(Address address, ResidentState state) {}

  /** Keeps those that the leader will claim. A run that is restored gets its chares otherwise. */
  public void keep(Run run, List<Population.Founding> foundings) {
    for (Population.Founding founding : foundings) {
      for (Resident resident : founding.residents()) {
        int worker = run.workerOf(resident.processor());
        if (run.firstStep() == 0
            && run.roster().isLocal(worker)
            && !run.roster().together(worker, Run.ROOT)) {
          chares.put(resident.address(), resident.chare());
        }
      }
    }
  }

  Resident take(Claim claim) {
    Chare chare = chares.remove(claim.address());
    if (chare == null) {
      throw new Abort(
          "the program's setup must be the same in every JVM, but one did not make "
              + claim.address());
    }
    return Resident.rebuilt(claim.address(), chare, claim.state(), null);
  }
}
