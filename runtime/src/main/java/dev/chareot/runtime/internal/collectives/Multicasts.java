package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.location.Call;
import dev.chareot.runtime.internal.location.Directory;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.Members;
import dev.chareot.runtime.internal.worker.Worker;
import org.jspecify.annotations.Nullable;

/** Sends one message to many chares, in one envelope for each worker. */
public final class Multicasts {
  private final Worker worker;

  public Multicasts(Worker worker) {
    this.worker = worker;
  }

  public void multicast(Members members, Invocation invocation) {
    spread(members, invocation, Call.Origin.MULTICAST, Target.ANY_INCARNATION);
  }

  public void broadcast(ChareCollection collection, Invocation invocation) {
    for (int home = 0; home < worker.run().workers(); home++) {
      worker.backlog().charge(invocation.bytes(), invocation.method());
      worker.send(home, new Broadcast(collection, invocation));
    }
  }

  private void spread(Members members, Invocation invocation, Call.Origin origin, int incarnation) {
    Members.@Nullable Builder[] shares = new Members.Builder[worker.run().workers()];
    for (int i = 0; i < members.size(); i++) {
      Address member = members.get(i);
      int destination = worker.router().likelyWorker(member);
      if (shares[destination] == null) {
        shares[destination] = new Members.Builder(members.collection());
      }
      shares[destination].add(member);
    }
    for (int destination = 0; destination < shares.length; destination++) {
      Members.Builder share = shares[destination];
      if (share != null) {
        worker.backlog().charge(invocation.bytes(), invocation.method());
        worker.send(
            destination, new FanOut(share.build(), invocation, origin, incarnation, worker.id()));
      }
    }
  }

  private record Broadcast(ChareCollection collection, Invocation invocation) implements Payload {
    @Override
    public long backlogBytes() {
      return invocation.bytes();
    }

    @Override
    public void openAt(Worker home) {
      Directory directory = home.router().directory(collection);
      if (!directory.deferUntilFounded(this)) {
        home.backlog().release(invocation.bytes());
        int incarnation = home.population().latestIncarnation();
        home.multicasts()
            .spread(directory.homeMembers(), invocation, Call.Origin.BROADCAST, incarnation);
      }
    }
  }
}
