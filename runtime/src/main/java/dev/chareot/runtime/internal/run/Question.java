package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.messaging.Caller;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A callback whose first value completes a future. */
public final class Question<T> extends ProgramInbox<T> {
  private final transient CompletableFuture<T> answer;

  Question(Run run, long id) {
    super(run, id);
    answer = new Answer<>(run.port());
  }

  @Override
  boolean isOpen() {
    return run().inboxes().isOpen(id());
  }

  public CompletableFuture<T> answer() {
    return answer;
  }

  @Override
  void accept(T value, long bytes) {
    port().release(bytes);
    run().inboxes().close(id());
    run().journal().taken(id());
    answer.complete(value);
  }

  @Override
  public String toString() {
    return "question " + id();
  }

  /** Waits through the port, which is what drives the simulator and notices stalls. */
  private static final class Answer<T> extends CompletableFuture<T> {
    private final ProgramPort port;

    Answer(ProgramPort port) {
      this.port = port;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
      return new Answer<>(port);
    }

    @Override
    public T join() {
      settle();
      return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
      settle();
      return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      // The simulator has no real time, and nothing runs unless the program's wait drives it.
      if (port.isSimulated() || Caller.isWorker()) {
        settle();
      } else if (port.isProgramThread()) {
        port.startCollections();
      }
      return super.get(timeout, unit);
    }

    private void settle() {
      // Whether the answer has come differs in a replay, so it must not decide when chares start.
      if (port.isProgramThread() && !port.failed()) {
        port.startCollections();
      }
      if (!isDone() && (port.isProgramThread() || Caller.isWorker())) {
        port.await(handle((value, error) -> true));
      }
    }
  }
}
