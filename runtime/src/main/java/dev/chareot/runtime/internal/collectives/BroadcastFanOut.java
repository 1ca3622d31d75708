package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.location.CallMessage;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Task;
import dev.chareot.runtime.internal.scheduling.TaskContext;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import java.util.List;

/** Delivers a broadcast to the chares that were on one worker when it came, one for each turn. */
final class BroadcastFanOut extends Task {
  private final List<Resident> receivers;
  private final Invocation invocation;
  private final int origin;
  private final Router router;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private int next;

  BroadcastFanOut(
      List<Resident> receivers,
      Broadcasts.Numbered broadcast,
      Router router,
      TaskQueue queue,
      MessageBacklog.Account backlog) {
    this.receivers = receivers;
    this.invocation = broadcast.invocation();
    this.origin = broadcast.origin();
    this.router = router;
    this.queue = queue;
    this.backlog = backlog;
  }

  void start() {
    if (invocation.priority() == 0 && !receivers.isEmpty()) {
      queue.addPaced(this);
    } else {
      receivers.forEach(this::sendAlone);
      invocation.leaveShared(backlog);
    }
  }

  @Override
  public void runOn(TaskContext context) {
    Resident receiver = receivers.get(next++);
    if (next < receivers.size()) {
      queue.continuePaced(this);
    } else {
      invocation.leaveShared(backlog);
    }
    if (context.executor().prepare(receiver)) {
      context.executor().deliverShared(receiver, invocation, origin);
    } else {
      sendAlone(receiver);
    }
  }

  private void sendAlone(Resident receiver) {
    router.forward(
        new ProxyTarget.One(receiver.address(), receiver.incarnation()),
        invocation,
        CallMessage.Origin.BROADCAST,
        origin);
  }
}
