package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.location.CallMessage;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.scheduling.ChareExecutor;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Task;
import dev.chareot.runtime.internal.scheduling.TaskContext;
import dev.chareot.runtime.internal.transport.Envelope;
import org.jspecify.annotations.Nullable;

/** Delivers a multicast to the members expected on one worker, one member for each turn. */
final class MulticastFanOut extends Task implements Envelope<Multicasts>, MulticastPayload {

  private final MemberList members;
  private final Invocation invocation;

  private final int sender;
  private transient @Nullable Multicasts queuedAt;
  private int next;

  MulticastFanOut(MemberList members, Invocation invocation, int sender) {
    this.members = members;
    this.invocation = invocation;

    this.sender = sender;
  }

  @Override
  public Class<Multicasts> protocol() {
    return Multicasts.class;
  }

  @Override
  public void openAt(Multicasts here) {
    if (invocation.priority() == 0) {
      queuedAt = here;
      here.queue().addPaced(this);
      return;
    }
    for (int i = 0; i < members.size(); i++) {
      sendAlone(here, members.get(i));
    }
    invocation.leaveShared(here.backlog());
  }

  @Override
  public Invocation invocation() {
    return invocation;
  }

  @Override
  public void runOn(TaskContext context) {
    ChareExecutor executor = context.executor();
    Multicasts here = requireNonNull(queuedAt);
    if (next % CharePrefetcher.BATCH == 0 && !invocation.method().sampler().isBrief()) {
      here.prefetcher().prefetch(members, next);
      executor.discardElapsedTime();
    }
    ChareAddress member = members.get(next++);
    if (next < members.size()) {
      here.queue().continuePaced(this);
    } else {
      invocation.leaveShared(here.backlog());
    }
    Resident resident = here.router().resident(member);
    if (resident != null && executor.prepare(resident)) {
      executor.deliverShared(resident, invocation, sender);
    } else {
      sendAlone(here, member);
    }
  }

  private void sendAlone(Multicasts here, ChareAddress member) {
    here.router()
        .forward(ProxyTarget.anyHolder(member), invocation, CallMessage.Origin.MULTICAST, sender);
  }
}
