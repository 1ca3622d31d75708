package dev.chareot.runtime.internal.program;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.invocation.CallingThread;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.replay.ProgramOutput;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The program's thread, as the runtime sees it: it waits here for answers, and learns here of the
 * run's failure.
 */
public final class ProgramThread {

  private final ProgramDriver driver;
  private final SetupHooks setup;
  private final ProgramOutput output;
  private final MessageBacklog backlog;
  private final MessageBacklog.Account account;

  private final Thread thread = Thread.currentThread();
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
  private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();

  private volatile @Nullable CompletableFuture<?> awaited;
  private volatile boolean cancelled;

  /** Creates the record of the calling thread, which must be the program's. */
  public ProgramThread(
      ProgramDriver driver, SetupHooks setup, MessageBacklog backlog, ProgramOutput output) {
    this.driver = driver;
    this.setup = setup;
    this.output = output;
    this.backlog = backlog;
    this.account = backlog.newAccount();
  }

  /** Counts a message towards the backlog, first slowing a program that is far ahead. */
  public void charge(long bytes, Object what) {
    if (backlog.crowded() && isProgramThread()) {
      driver.pauseUntil(() -> !backlog.crowded() || failed());
    }
    synchronized (account) {
      account.charge(bytes, what);
    }
  }

  void release(long bytes) {
    if (bytes != Payload.NOT_COUNTED) {
      synchronized (account) {
        account.release(bytes);
      }
    }
  }

  /**
   * Blocks the program until the future is done, asking the root now and then to look for a stall.
   */
  public <T extends @Nullable Object> T await(CompletableFuture<T> future) {
    if (!isProgramThread()) {
      throw new IllegalStateException("only the program may wait; a chare must use a callback");
    }
    startCollections();
    if (!future.isDone()) {
      setup.requireCaughtUp();
      CompletableFuture<T> unused = future.whenComplete((value, error) -> driver.wakeProgram());
      awaited = future;
      while (!driver.pauseUntil(() -> future.isDone() || failed())) {
        driver.send(Tree.ROOT, List.of(new QuiescenceDetector.LivenessCheck()));
      }
      awaited = null;
    }
    rethrowFailure();
    return future.copy().join();
  }

  /** Whether the workers run only while this thread waits. */
  boolean drivesWorkers() {
    return driver.runsWorkersWhilePaused();
  }

  public boolean isProgramThread() {
    return Thread.currentThread().equals(thread) && !CallingThread.isWorker();
  }

  /** Returns whether the program is doing work that does not depend on the workers. */
  boolean runsOnItsOwn() {
    CompletableFuture<?> future = awaited;
    return (future == null || future.isDone())
        && !driver.runsWorkersWhilePaused()
        && !backlog.crowded()
        && !cancelled
        && !failed();
  }

  /** Whether the program is waiting for something that has not come. */
  boolean isBlocked() {
    CompletableFuture<?> future = awaited;
    return future != null && !future.isDone();
  }

  public void cancel() {
    cancelled = true;
  }

  public boolean cancelled() {
    return cancelled;
  }

  /** Ends the run. The first failure is the one reported. */
  public void fail(RuntimeException cause) {
    if (failure.compareAndSet(null, cause)) {
      unanswered.forEach(future -> future.completeExceptionally(cause));
      driver.wakeProgram();
    }
  }

  public boolean failed() {
    return failure.get() != null;
  }

  /** Returns the failure that ended the run, which must be over. */
  public RuntimeException failure() {
    return requireNonNull(failure.get());
  }

  /** Makes sure that a future handed to the user completes, if only with the run's end. */
  @SuppressWarnings(
      "CollectionUndefinedEquality") // Futures are meant to be told apart by identity.
  void track(CompletableFuture<?> future) {
    unanswered.add(future);
    CompletableFuture<?> unused = future.whenComplete((value, error) -> unanswered.remove(future));
  }

  /** Starts the collections that the program has made since it last sent or waited. */
  void startCollections() {
    setup.startCollections();
  }

  /**
   * Notes that the program has passed the place where its checkpoint was taken, so that its output
   * is shown again.
   */
  void notePastCheckpoint() {
    if (isProgramThread()) {
      output.stopDropping();
    }
  }

  /** Ends the run if the program has been interrupted. Any thread may call it. */
  public void noticeInterrupt() {
    if (thread.isInterrupted()) {
      fail(new RunFailedException("the run was interrupted", null));
    }
  }

  /**
   * Throws the run's failure, if there is one. It is called at every send and take, so that even a
   * program that never waits notices.
   */
  public void rethrowFailure() {
    noticeInterrupt();
    RuntimeException cause = failure.get();
    if (cause != null) {
      throw cause;
    }
  }
}
