package dev.chareot.runtime.internal.measurement;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the work on a run's figures away from the workers: building load graphs, scoring them and
 * planning. Only the root submits work.
 */
public final class BackgroundAnalysis {
  private final boolean inline;
  private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(true);
  private volatile @Nullable Thread planner;
  private volatile boolean closed;

  /** Whether the latest plan has been interrupted, perhaps before its thread was started. */
  private volatile boolean interrupted;

  /**
   * Creates the queue of one attempt.
   *
   * @param inline whether the caller does the work itself, as the simulator must
   */
  public BackgroundAnalysis(boolean inline) {
    this.inline = inline;
  }

  /** Runs a task after all those submitted before. If one fails, so do all later ones. */
  <T> CompletableFuture<T> submit(Supplier<T> task) {
    Executor executor = inline ? Runnable::run : work -> daemon(work, "chareot-analysis").start();
    CompletableFuture<T> result = last.thenApplyAsync(before -> task.get(), executor);
    last = result;
    rethrowFailure();
    return result;
  }

  /**
   * Plans from a snapshot once that is built, without holding up later tasks. The plan before must
   * be done.
   */
  public <S, T> CompletableFuture<T> plan(CompletableFuture<S> snapshot, Function<S, T> planning) {
    interrupted = false;
    return snapshot.thenApplyAsync(planning, inline ? Runnable::run : this::startPlanner);
  }

  private synchronized void startPlanner(Runnable work) {
    if (closed || interrupted) {
      throw new CancellationException("the plan is no longer wanted");
    }
    Thread thread = daemon(work, "chareot-planner");
    planner = thread;
    thread.start();
  }

  /** Waits for a result, and throws what its task threw. */
  public static <T> T await(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException unchecked ? unchecked : failed;
    }
  }

  /** Waits for every submitted task, and throws what a failed one threw. */
  void awaitAll() {
    await(last);
  }

  /** Throws what a failed task threw, without waiting. */
  void rethrowFailure() {
    if (last.isCompletedExceptionally()) {
      awaitAll();
    }
  }

  /** Abandons a plan that is being made, and lets the phases that have ended be recorded. */
  public void close() {
    synchronized (this) {
      closed = true;
      interruptPlan();
    }
    last.handle((done, failure) -> true).join();
  }

  /** Interrupts the plan that is being made, or keeps it from starting. */
  public synchronized void interruptPlan() {
    interrupted = true;
    Thread running = planner;
    if (running != null) {
      running.interrupt();
    }
  }

  private static Thread daemon(Runnable work, String name) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
