package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.invocation.CallingThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A callback whose first value completes a future. */
public final class FutureCallback<T> extends ProgramInbox<T> {
  private final transient CompletableFuture<T> answer;

  FutureCallback(InboxRegistry inboxes, long id) {
    super(inboxes, id);
    answer = new ProgramFuture<>(inboxes.program());
  }

  @Override
  boolean isOpen() {
    return inboxes().isOpen(id());
  }

  public CompletableFuture<T> answer() {
    return answer;
  }

  @Override
  void accept(T value, long bytes) {
    program().release(bytes);
    inboxes().close(id());
    journal().taken(id());
    answer.complete(value);
  }

  @Override
  public String toString() {
    return "question " + id();
  }

  /**
   * A future that waits through the {@link ProgramThread}, because that wait drives the simulator
   * and notices stalls.
   */
  private static final class ProgramFuture<T> extends CompletableFuture<T> {
    private final ProgramThread program;

    ProgramFuture(ProgramThread program) {
      this.program = program;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
      return new ProgramFuture<>(program);
    }

    @Override
    public T join() {
      awaitCompletion();
      return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
      awaitCompletion();
      return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      // The simulator has no real time, and nothing runs unless the program's wait drives it.
      if (program.drivesWorkers() || CallingThread.isWorker()) {
        awaitCompletion();
      } else if (program.isProgramThread()) {
        program.startCollections();
      }
      return super.get(timeout, unit);
    }

    private void awaitCompletion() {
      // A replay has its answers sooner, so whether this one has come must not decide when chares
      // start.
      if (program.isProgramThread() && !program.failed()) {
        program.startCollections();
      }
      if (!isDone() && (program.isProgramThread() || CallingThread.isWorker())) {
        program.await(handle((value, error) -> true));
      }
    }
  }
}
