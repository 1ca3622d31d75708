package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.observation.Detail;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The part of watching a run that its workers and its program share. */
public final class RunObservation {
  /**
   * How long to wait for the last samples. A worker that is stuck in a chare or a strategy must not
   * keep a failed run from ending.
   */
  private static final long LAST_SAMPLES_TIMEOUT_MS = 1000;

  private final RunConfiguration configuration;
  private final boolean sampled;
  private final long originNanos;
  private final Clock clock;
  private final AtomicInteger openSamplers;
  private final CompletableFuture<Boolean> allClosed = new CompletableFuture<>();

  /** Creates the shared state. All times are those of the leader's clock. */
  public RunObservation(RunConfiguration configuration, RunAttempt attempt, Clock clock) {
    this.originNanos = attempt.originNanos();
    this.clock = clock;
    this.configuration = configuration;
    this.sampled = observer().detail().includes(Detail.SAMPLES);
    this.openSamplers = new AtomicInteger(attempt.roster().localWorkers().length);
    if (openSamplers.get() == 0) {
      allClosed.complete(true);
    }
  }

  public RunObserver observer() {
    return configuration.observer();
  }

  public boolean sampled() {
    return sampled;
  }

  Clock clock() {
    return clock;
  }

  /** What the workers' clock read when the run began. */
  long clockOrigin() {
    return clock.isVirtual() ? 0 : originNanos;
  }

  /** The real time since the run began. */
  long realNanos() {
    return System.nanoTime() + clock.clockOffsetNanos() - originNanos;
  }

  void samplerClosed() {
    if (openSamplers.decrementAndGet() == 0) {
      allClosed.complete(true);
    }
  }

  /** Waits for the last samples of workers that have been told to stop. */
  public void awaitLastSamples() {
    if (sampled) {
      allClosed
          .copy()
          .completeOnTimeout(false, LAST_SAMPLES_TIMEOUT_MS, TimeUnit.MILLISECONDS)
          .join();
    }
  }

  /** Waits until this JVM's workers, which have been told to stop, have finished their tasks. */
  public void awaitWorkers() {
    allClosed.join();
  }
}
