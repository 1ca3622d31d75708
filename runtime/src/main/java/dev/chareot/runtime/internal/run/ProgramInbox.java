package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.ProgramSend;
import dev.chareot.runtime.internal.serialization.Sizer;
import dev.chareot.runtime.internal.simulation.Inspector;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A callback whose values end up with the program. They travel by way of the root worker. */
public abstract class ProgramInbox<T> implements Callback<T>, Shared {
  private final transient Run run;

  private final long id;

  ProgramInbox(Run run, long id) {
    this.run = run;
    this.id = id;
  }

  /** The same in every JVM, and after a restart. */
  public final long id() {
    return id;
  }

  final Run run() {
    return run;
  }

  /** Whether the program can still get a value that arrives. */
  abstract boolean isOpen();

  /** Hands the program a value, on the root worker's thread. A replay will hand it the same. */
  public final void deliver(T value, long bytes) {
    run.lastStepGate().noteValue();
    if (run.journal().isRecording() && isOpen()) {
      run.journal().record(id, value);
      Caller.asProgram(() -> accept(value, bytes));
    } else {
      accept(value, bytes);
    }
  }

  abstract void accept(T value, long bytes);

  final ProgramPort port() {
    return run.port();
  }

  @Override
  public final void send(T value) {
    Caller caller = Caller.current();
    if (caller.capture() != null) {
      caller.capture().note(this, value);
      return;
    }
    T snapshot = run.copier().copy(value);
    Inspector inspector = run.inspector();
    Arrival<T> arrival =
        new Arrival<>(
            this, run.shipped(snapshot), inspector == null ? null : inspector.seal(snapshot));
    caller.charge(run, arrival.bytes, "the program");
    caller.send(run, Run.ROOT, arrival);
  }

  private static final class Arrival<T> implements Payload, ProgramSend {
    private final ProgramInbox<T> inbox;
    private final T value;
    private final long bytes;
    private final transient Inspector.@Nullable Seal seal;

    Arrival(ProgramInbox<T> inbox, T value, Inspector.@Nullable Seal seal) {
      this.inbox = inbox;
      this.value = value;
      this.bytes = Sizer.bytesOf(value);
      this.seal = seal;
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
    public void openAt(Worker root) {
      if (seal != null && seal.isBroken()) {
        throw new Abort(
            "a @NoCopy value was changed after it was sent and before the program got it");
      }
      inbox.deliver(value, bytes);
    }
  }
}
