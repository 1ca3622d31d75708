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
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Sends one message to many chares, in one envelope for each worker. */
public final class Multicasts {
  private final Worker worker;
  private final LargeMulticasts large;

  public Multicasts(Worker worker) {
    this.worker = worker;
    this.large = new LargeMulticasts(worker);
  }

  public void multicast(Members members, Invocation invocation) {
    if (large.suits(invocation)) {
      large.multicast(members, invocation);
    } else {
      spread(members, invocation, Call.Origin.MULTICAST, Target.ANY_INCARNATION);
    }
  }

  public void broadcast(ChareCollection collection, Invocation invocation) {
    if (large.suits(invocation)) {
      large.broadcast(collection, invocation);
      return;
    }
    for (int home = 0; home < worker.run().workers(); home++) {
      invocation.enterShared(worker.backlog());
      worker.send(home, new Broadcast(collection, invocation));
    }
  }

  LargeMulticasts large() {
    return large;
  }

  private void spread(Members members, Invocation invocation, Call.Origin origin, int incarnation) {
    Members.@Nullable Builder[] shares = byWorker(members, worker.router()::likelyWorker);
    for (int destination = 0; destination < shares.length; destination++) {
      Members.Builder share = shares[destination];
      if (share != null) {
        invocation.enterShared(worker.backlog());
        worker.send(
            destination, new FanOut(share.build(), invocation, origin, incarnation, worker.id()));
      }
    }
  }

  /** Splits members among the workers, with null for a worker that gets none. */
  static Members.@Nullable Builder[] byWorker(Members members, ToIntFunction<Address> workerOf) {
    Members.@Nullable Builder[] shares = new Members.Builder[members.collection().run().workers()];
    for (int i = 0; i < members.size(); i++) {
      Address member = members.get(i);
      int destination = workerOf.applyAsInt(member);
      if (shares[destination] == null) {
        shares[destination] = new Members.Builder(members.collection());
      }
      shares[destination].add(member);
    }
    return shares;
  }

  private record Broadcast(ChareCollection collection, Invocation multicast) implements Payload {
    @Override
    public void openAt(Worker home) {
      Directory directory = home.router().directory(collection);
      if (!directory.deferUntilFounded(this)) {
        int incarnation = home.population().latestIncarnation();
        home.multicasts()
            .spread(directory.homeMembers(), multicast, Call.Origin.BROADCAST, incarnation);
        multicast.leaveShared(home.backlog());
      }
    }
  }
}
