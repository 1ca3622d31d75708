package dev.chareot.runtime.internal.location;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.invocation.BoundCall;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareLocation;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Task;
import dev.chareot.runtime.internal.scheduling.TaskContext;
import dev.chareot.runtime.internal.transport.Envelope;
import org.jspecify.annotations.Nullable;

/** An envelope for a chare, wherever it is. Once it has found the chare, it is a task. */
public abstract class RoutedMessage extends Task implements Envelope<Router>, Payload {
  final ChareAddress to;
  final int sender;

  /** The latest incarnation of the address that this message may reach. */
  int incarnation;

  /** The version of the newest location that this message has followed. */
  long followed = ChareLocation.NEVER;

  /** Whether this message has reached a worker that did not have the chare. */
  boolean forwarded;

  /** The chare, while this is queued for it. */
  transient @Nullable Resident found;

  protected RoutedMessage(ChareAddress to, int incarnation, int sender) {
    this.to = to;
    this.incarnation = incarnation;
    this.sender = sender;
  }

  /** Acts on the chare, which is here and has started. */
  protected abstract void deliver(TaskContext context, Resident resident);

  /** Describes this message for an error. */
  protected abstract String describe();

  /**
   * Returns this message as a call that a checkpoint can hold, or fails the checkpoint if it is no
   * call.
   */
  BoundCall<?> asCall() {
    throw new AbortException(describe() + " waits for " + to);
  }

  /** Stops counting this message in the backlog, if it was counted. */
  void leaveBacklog(MessageBacklog.Account backlog) {}

  protected long priority() {
    return 0;
  }

  /** Called in place of {@link #deliver} if the chare has been deleted. */
  protected void undeliverable(MessageBacklog.Account backlog) {
    throw new AbortException(describe() + " was sent to " + to + ", which had been deleted");
  }

  @Override
  public final Class<Router> protocol() {
    return Router.class;
  }

  @Override
  public final void openAt(Router here) {
    here.route(this);
  }

  @Override
  public final void runOn(TaskContext context) {
    Resident resident = requireNonNull(found);

    found = null;
    if (context.executor().prepare(resident)) {
      deliver(context, resident);
    } else {
      context.sender().openHere(this);
    }
  }
}
