package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import dev.chareot.runtime.internal.transport.Sender;

/** Sends one message to the members of a section, in one envelope for each worker. */
public final class Multicasts {
  private final Sender sender;

  private final Router router;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private final MemberSplitter splitter = new MemberSplitter();
  private final LargeMulticasts large;
  private final CharePrefetcher prefetcher;

  public Multicasts(Sender sender, Router router, TaskQueue queue, MessageBacklog.Account backlog) {
    this.sender = sender;

    this.router = router;
    this.queue = queue;
    this.backlog = backlog;
    this.prefetcher = new CharePrefetcher(router);
    this.large = new LargeMulticasts(sender, router, backlog, splitter);
  }

  public void multicast(MemberList members, Invocation invocation) {
    if (LargeMulticasts.suits(members, invocation)) {
      large.multicast(members, invocation);
    } else {
      spread(members, invocation);
    }
  }

  private void spread(MemberList members, Invocation invocation) {
    for (MemberSplitter.Part part : splitter.split(members, router::likelyWorker)) {
      invocation.enterShared(backlog);
      sender.send(part.worker(), new MulticastFanOut(part.members(), invocation, sender.self()));
    }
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
