package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Sends one message to the members of a section, in one envelope for each worker. */
public final class Multicasts {
  private final Sender sender;

  private final Router router;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private final LargeMulticasts large;
  private final CharePrefetcher prefetcher;

  public Multicasts(Sender sender, Router router, TaskQueue queue, MessageBacklog.Account backlog) {
    this.sender = sender;

    this.router = router;
    this.queue = queue;
    this.backlog = backlog;
    this.prefetcher = new CharePrefetcher(router);
    this.large = new LargeMulticasts(sender, router, backlog);
  }

  public void multicast(MemberList members, Invocation invocation) {
    if (LargeMulticasts.suits(members, invocation)) {
      large.multicast(members, invocation);
    } else {
      spread(members, invocation);
    }
  }

  private void spread(MemberList members, Invocation invocation) {
    MemberList.@Nullable Builder[] membersByWorker = byWorker(members, router::likelyWorker);
    for (int destination = 0; destination < membersByWorker.length; destination++) {
      MemberList.Builder receivers = membersByWorker[destination];
      if (receivers != null) {
        invocation.enterShared(backlog);
        sender.send(destination, new MulticastFanOut(receivers.build(), invocation, sender.self()));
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
