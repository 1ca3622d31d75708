package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.serialization.Sizer;
import dev.chareot.runtime.internal.worker.Worker;

/** A callback whose values end up with the program. They travel by way of the root worker. */
public abstract class ProgramInbox<T> implements Callback<T>, Shared {
  private final transient Run run;

  ProgramInbox(Run run) {
    this.run = run;
  }

  /** Takes a value, on the root worker's thread. */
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
    Arrival<T> arrival = new Arrival<>(this, run.shipped(value), Sizer.bytesOf(value));
    caller.charge(run, arrival.bytes(), "the program");
    caller.send(run, Run.ROOT, arrival);
  }

  private record Arrival<T>(ProgramInbox<T> inbox, T value, long bytes) implements Envelope {
    @Override
    public void openAt(Worker root) {
      inbox.accept(value, bytes);
    }
  }
}
