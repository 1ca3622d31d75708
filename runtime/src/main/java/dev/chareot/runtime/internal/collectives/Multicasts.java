package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.location.CallMessage;
import dev.chareot.runtime.internal.location.LocationDirectory;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Sends one message to many chares, in one envelope for each worker. */
public final class Multicasts {
  private final Sender sender;
  private final Tree tree;
  private final Router router;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private final LargeMulticasts large;
  private final CharePrefetcher prefetcher;

  private record Broadcast(ChareCollection collection, Invocation invocation)
      implements Envelope<Multicasts>, MulticastPayload {
    @Override
    public Class<Multicasts> protocol() {
      return Multicasts.class;
    }

    @Override
    public void openAt(Multicasts home) {
      LocationDirectory directory = home.router.directory(collection);
      if (!directory.deferUntilCreated(this)) {
        home.spread(
            directory.homeMembers(),
            invocation,
            CallMessage.Origin.BROADCAST,
            home.router.latestIncarnation());
        invocation.leaveShared(home.backlog);
      }
    }
  }

  public Multicasts(
      Sender sender, Tree tree, Router router, TaskQueue queue, MessageBacklog.Account backlog) {
    this.sender = sender;
    this.tree = tree;
    this.router = router;
    this.queue = queue;
    this.backlog = backlog;
    this.prefetcher = new CharePrefetcher(router);
    this.large = new LargeMulticasts(sender, tree, router, backlog);
  }

  public void multicast(MemberList members, Invocation invocation) {
    if (LargeMulticasts.suits(members.collection(), invocation)) {
      large.multicast(members, invocation);
    } else {
      spread(members, invocation, CallMessage.Origin.MULTICAST, ProxyTarget.ANY_INCARNATION);
    }
  }

  public void broadcast(ChareCollection collection, Invocation invocation) {
    if (LargeMulticasts.suits(collection, invocation)) {
      large.broadcast(collection, invocation);
      return;
    }
    for (int home = 0; home < collection.roster().workers(); home++) {
      invocation.enterShared(backlog);
    }
    tree.broadcast(new Broadcast(collection, invocation));
  }

  private void spread(
      MemberList members, Invocation invocation, CallMessage.Origin origin, int incarnation) {
    MemberList.@Nullable Builder[] membersByWorker = byWorker(members, router::likelyWorker);
    for (int destination = 0; destination < membersByWorker.length; destination++) {
      MemberList.Builder receivers = membersByWorker[destination];
      if (receivers != null) {
        invocation.enterShared(backlog);
        sender.send(
            destination,
            new MulticastFanOut(receivers.build(), invocation, origin, incarnation, sender.self()));
      }
    }
  }

  /** Splits members among the workers, with null for a worker that gets none. */
  static MemberList.@Nullable Builder[] byWorker(
      MemberList members, ToIntFunction<ChareAddress> workerOf) {
    MemberList.@Nullable Builder[] membersByWorker =
        new MemberList.Builder[members.collection().roster().workers()];
    for (int i = 0; i < members.size(); i++) {
      ChareAddress member = members.get(i);
      int destination = workerOf.applyAsInt(member);
      if (membersByWorker[destination] == null) {
        membersByWorker[destination] = new MemberList.Builder(members.collection());
      }
      membersByWorker[destination].add(member);
    }
    return membersByWorker;
  }

  LargeMulticasts large() {
    return large;
  }

  CharePrefetcher prefetcher() {
    return prefetcher;
  }

  Router router() {
    return router;
  }

  TaskQueue queue() {
    return queue;
  }

  MessageBacklog.Account backlog() {
    return backlog;
  }
}
