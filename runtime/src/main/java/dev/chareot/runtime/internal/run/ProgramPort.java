package dev.chareot.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Where the program's thread meets the workers: it sends envelopes, waits for answers and learns of
 * failure. Any thread may send.
 */
public final class ProgramPort {
  private final Run run;
  private final Engine engine;
  private final ProgramOutput output;
  private final Backlog backlog;
  private final Backlog.Account account;
  private final Dispatch dispatch;
  private final Thread programThread = Thread.currentThread();
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
  private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();
  private final List<Population.Founding> unstarted = new ArrayList<>();
  private volatile @Nullable CompletableFuture<?> awaited;
  private volatile boolean cancelled;

  ProgramPort(Run run, Engine engine, Backlog backlog) {
    this.run = run;
    this.engine = engine;
    this.output = run.output();
    this.backlog = backlog;
    this.account = backlog.newAccount();
    this.dispatch = new Dispatch(run, engine);
  }

  public Dispatch dispatch() {
    return dispatch;
  }

  /** Keeps a new collection back, so that it starts together with those created next. */
  synchronized void create(Population.Founding founding) {
    unstarted.add(founding);
  }

  synchronized boolean isUnstarted(ChareCollection collection) {
    return unstarted.stream().anyMatch(founding -> founding.collection().equals(collection));
  }

  /** Sends an envelope that quiescence detection counts. */
  public void send(int worker, Envelope envelope) {
    rethrowFailure();
    startCollections();
    dispatch.send(worker, envelope);
  }

  /** Counts a message towards the backlog, first slowing a program that is far ahead. */
  public void charge(long bytes, Object what) {
    if (backlog.crowded() && isProgramThread()) {
      engine.pauseUntil(() -> !backlog.crowded() || failed());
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
      dispatch.requireCaughtUp();
      CompletableFuture<T> unused = future.whenComplete((value, error) -> engine.wakeProgram());
      awaited = future;
      while (!engine.pauseUntil(() -> future.isDone() || failed())) {
        engine.send(Run.ROOT, List.of(new QuiescenceDetector.Nudge()));
      }
      awaited = null;
    }
    rethrowFailure();
    return future.copy().join();
  }

  boolean isSimulated() {
    return engine.isSimulated();
  }

  public boolean isProgramThread() {
    return Thread.currentThread().equals(programThread) && !Caller.isWorker();
  }

  /** Whether the program is getting on with work that needs nothing of the workers. */
  boolean runsOnItsOwn() {
    CompletableFuture<?> future = awaited;
    return (future == null || future.isDone())
        && !engine.isSimulated()
        && !backlog.crowded()
        && !cancelled
        && !failed();
  }

  /** Whether the program is blocked, and has sent nothing since its count was as given. */
  public boolean stuckSince(long sentBefore) {
    CompletableFuture<?> future = awaited;
    return future != null && !future.isDone() && sent() == sentBefore;
  }

  public long sent() {
    return dispatch.sent();
  }

  void cancel() {
    cancelled = true;
  }

  public boolean cancelled() {
    return cancelled;
  }

  /** Ends the run. The first failure is the one reported. */
  public void fail(RuntimeException cause) {
    if (failure.compareAndSet(null, cause)) {
      unanswered.forEach(future -> future.completeExceptionally(cause));
      engine.wakeProgram();
    }
  }

  public boolean failed() {
    return failure.get() != null;
  }

  /** What ended a run that is over. */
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

  /** Starts the collections that have been kept back. The first call ends the program's setup. */
  void startCollections() {
    boolean ofSetup = !dispatch.isSetUp();
    List<Population.Founding> starting = takeUnstarted();
    StartCheck.require(run, starting);
    if (ofSetup) {
      dispatch.endSetup(starting);
    }
    if (!starting.isEmpty()) {
      dispatch.send(Run.ROOT, new Population.Found(starting, ofSetup));
    }
  }

  private synchronized List<Population.Founding> takeUnstarted() {
    List<Population.Founding> taken = new ArrayList<>(unstarted);
    unstarted.clear();
    return taken;
  }

  /** The program sends, or gets a value, as it had not done by the time of its checkpoint. */
  void notePastCheckpoint() {
    if (isProgramThread()) {
      output.stopDropping();
    }
  }

  /** Ends the run if the program has been interrupted. Any thread may call it. */
  public void noticeInterrupt() {
    if (programThread.isInterrupted()) {
      fail(new RunFailedException("the run was interrupted", null));
    }
  }

  /** A program that is never idle passes here whenever it sends or takes a value. */
  public void rethrowFailure() {
    noticeInterrupt();
    RuntimeException cause = failure.get();
    if (cause != null) {
      throw cause;
    }
  }
}
