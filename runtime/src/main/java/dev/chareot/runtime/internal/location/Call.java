package dev.chareot.runtime.internal.location;

import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import org.jspecify.annotations.Nullable;

/** A message for one chare. */
public final class Call extends Routed {
  /** What the message is part of. */
  public enum Origin {
    DIRECT,
    MULTICAST,
    BROADCAST
  }

  private final Invocation invocation;
  private final Origin origin;

  /** Makes the message and counts it in the worker's backlog. */
  public Call(Worker worker, Target.One target, Invocation invocation, Origin origin, int sender) {
    super(target.address(), target.incarnation(), sender);
    this.invocation = invocation;
    this.origin = origin;
    if (origin == Origin.DIRECT) {
      worker.backlog().charge(invocation.bytes(), invocation.method());
    } else {
      invocation.enterShared(worker.backlog());
    }
  }

  private void leaveBacklog(Worker worker) {
    if (origin == Origin.DIRECT) {
      worker.backlog().release(invocation.bytes());
    } else {
      invocation.leaveShared(worker.backlog());
    }
  }

  @Override
  protected void deliver(Worker worker, Resident resident) {
    leaveBacklog(worker);
    worker.probe().delivering(invocation, sender);
    if (origin == Origin.DIRECT) {
      worker.executor().call(resident, invocation);
    } else {
      worker.executor().callShared(resident, invocation);
    }
  }

  @Override
  protected void undeliverable(Worker worker) {
    // A broadcast is for the living, so missing one who has just gone is no fault.
    if (origin != Origin.BROADCAST) {
      super.undeliverable(worker);
    }
    leaveBacklog(worker);
  }

  @Override
  BoundCall<?> asCall() {
    ChareProxy proxy = ChareProxy.of(new Target.One(to, incarnation), invocation.priority());
    return new BoundCall<>(proxy, invocation.method(), invocation.arguments());
  }

  @Override
  public long backlogBytes() {
    return invocation.bytes();
  }

  @Override
  public @Nullable Invocation multicast() {
    return origin == Origin.DIRECT ? null : invocation;
  }

  @Override
  protected long priority() {
    return invocation.priority();
  }

  @Override
  protected String describe() {
    return "a call to " + invocation.method().name();
  }
}
