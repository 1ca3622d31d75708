package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.location.Call;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.Members;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Task;
import dev.chareot.runtime.internal.worker.Worker;

/** Delivers a multicast to the members expected on one worker, one member for each turn. */
final class FanOut extends Task implements Payload {
  private final Members members;
  private final Invocation invocation;
  private final Call.Origin origin;
  private final int incarnation;
  private final int sender;
  private int next;

  FanOut(Members members, Invocation invocation, Call.Origin origin, int incarnation, int sender) {
    this.members = members;
    this.invocation = invocation;
    this.origin = origin;
    this.incarnation = incarnation;
    this.sender = sender;
  }

  @Override
  public void openAt(Worker worker) {
    if (invocation.priority() == 0) {
      worker.schedule().addPaced(this);
      return;
    }
    for (int i = 0; i < members.size(); i++) {
      sendAlone(worker, members.get(i));
    }
    invocation.leaveShared(worker.backlog());
  }

  @Override
  public Invocation multicast() {
    return invocation;
  }

  @Override
  public void runOn(Worker worker) {
    Address member = members.get(next++);
    if (next < members.size()) {
      worker.schedule().continuePaced(this);
    } else {
      invocation.leaveShared(worker.backlog());
    }
    Resident resident = worker.router().resident(member);
    if (resident != null
        && resident.incarnation() <= incarnation
        && worker.executor().prepare(resident)) {
      worker.probe().delivering(invocation, sender);
      worker.executor().callShared(resident, invocation);
    } else {
      sendAlone(worker, member);
    }
  }

  private void sendAlone(Worker worker, Address member) {
    Target.One target = new Target.One(member, incarnation);
    worker.router().route(new Call(worker, target, invocation, origin, sender));
  }
}
