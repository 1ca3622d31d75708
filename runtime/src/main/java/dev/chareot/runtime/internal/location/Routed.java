package dev.chareot.runtime.internal.location;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Task;
import dev.chareot.runtime.internal.worker.Worker;
import org.jspecify.annotations.Nullable;

/** An envelope for a chare, wherever it is. Once it has found the chare, it is a task. */
public abstract class Routed extends Task implements Payload {
  final Address to;
  final int sender;

  /** The latest holder of the address that this may reach. */
  int incarnation;

  /** The version of the newest sighting that it has followed. */
  long followed = Sighting.NEVER;

  /** Whether it reached a worker that did not have the chare. */
  boolean forwarded;

  transient @Nullable Resident found;

  protected Routed(Address to, int incarnation, int sender) {
    this.to = to;
    this.incarnation = incarnation;
    this.sender = sender;
  }

  /** Acts on the chare, which is here and has started. */
  protected abstract void deliver(Worker worker, Resident resident);

  /** Says what this is, for an error message. */
  protected abstract String describe();

  /** This as a checkpoint holds it. */
  BoundCall<?> asCall() {
    throw new Abort(describe() + " waits for " + to);
  }

  protected long priority() {
    return 0;
  }

  /** Called in place of {@link #deliver} if the chare has been deleted. */
  protected void undeliverable(Worker worker) {
    throw new Abort(describe() + " was sent to " + to + ", which had been deleted");
  }

  @Override
  public final void openAt(Worker worker) {
    worker.router().route(this);
  }

  @Override
  public final void runOn(Worker worker) {
    Resident resident = requireNonNull(found);
    found = null;
    if (worker.executor().prepare(resident)) {
      deliver(worker, resident);
    } else {
      worker.router().route(this);
    }
  }
}
