package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.invocation.CallScope;
import dev.chareot.runtime.internal.invocation.CallingThread;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.invocation.ProgramCallback;
import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.replay.ReplayJournal;
import dev.chareot.runtime.internal.serialization.SizeEstimator;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A callback whose values end up with the program. They travel by way of the root worker. */
public abstract class ProgramInbox<T> implements ProgramCallback<T> {
  private final transient InboxRegistry inboxes;

  private final long id;

  ProgramInbox(InboxRegistry inboxes, long id) {
    this.inboxes = inboxes;
    this.id = id;
  }

  /**
   * Returns the inbox's id, which the program drew from its journal, so that a replay draws the
   * same.
   */
  @Override
  public final long id() {
    return id;
  }

  final InboxRegistry inboxes() {
    return inboxes;
  }

  final ReplayJournal journal() {
    return inboxes.journal();
  }

  /** Whether the program can still get a value that arrives. */
  abstract boolean isOpen();

  /** Hands the program a value, and records it so that a replay gets the same. */
  @Override
  public final void deliver(T value, long bytes) {
    inboxes.lastStepGate().noteValue();
    if (journal().isRecording() && isOpen()) {
      journal().record(id, value);
      CallingThread.asProgram(() -> accept(value, bytes));
    } else {
      accept(value, bytes);
    }
  }

  abstract void accept(T value, long bytes);

  final ProgramThread program() {
    return inboxes.program();
  }

  @Override
  public final void send(T value) {
    CallingThread caller = CallingThread.current();
    if (caller.capture() != null) {
      caller.capture().note(this, value);
      return;
    }
    CallScope scope = inboxes.scope();
    T snapshot = scope.copier().copy(value);
    ValueMessage<T> message =
        new ValueMessage<>(
            this,
            scope.interceptor().inTransit(snapshot),
            scope.interceptor().sendingToProgram(snapshot));
    caller.contextIn(scope).postToProgram(message, message.bytes);
  }

  private static final class ValueMessage<T>
      implements Envelope<InboxRegistry>, Payload, ProgramSend {
    private final ProgramInbox<T> inbox;
    private final T value;
    private final long bytes;

    /** The interceptor's check on the value. It is null if the message came from another JVM. */
    private final transient @Nullable Runnable onArrival;

    ValueMessage(ProgramInbox<T> inbox, T value, Runnable onArrival) {
      this.inbox = inbox;
      this.value = value;
      this.bytes = SizeEstimator.bytesOf(value);
      this.onArrival = onArrival;
    }

    @Override
    public String kind() {
      return "values for a channel or question";
    }

    @Override
    public Object content() {
      return Arrays.asList(inbox, value);
    }

    @Override
    public long backlogBytes() {
      return bytes;
    }

    @Override
    public Class<InboxRegistry> protocol() {
      return InboxRegistry.class;
    }

    @Override
    public void openAt(InboxRegistry root) {
      if (onArrival != null) {
        onArrival.run();
      }
      inbox.deliver(value, bytes);
    }
  }
}
