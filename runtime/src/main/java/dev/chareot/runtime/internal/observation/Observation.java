package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.run.Attempt;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.observation.Detail;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The part of watching a run that its workers and its program share. */
public final class Observation {
  /** A worker that is stuck in a chare or a strategy must not keep a failed run from ending. */
  private static final long LAST_SAMPLES_PATIENCE_MS = 1000;

  private final Configuration configuration;
  private final boolean sampled;
  private final long originNanos;
  private final long clockOffsetNanos;
  private final AtomicInteger openProbes;
  private final CompletableFuture<Boolean> allClosed = new CompletableFuture<>();

  /** Times are the leader's, whose clock is ahead of this JVM's by the offset. */
  public Observation(Configuration configuration, Attempt attempt, long clockOffsetNanos) {
    this.originNanos = attempt.originNanos();
    this.clockOffsetNanos = clockOffsetNanos;
    this.configuration = configuration;
    this.sampled = observer().detail().includes(Detail.SAMPLES);
    this.openProbes = new AtomicInteger(attempt.roster().localWorkers().length);
  }

  public RunObserver observer() {
    return configuration.observer();
  }

  public boolean sampled() {
    return sampled;
  }

  boolean simulated() {
    return configuration.chaos().isPresent();
  }

  /** What the workers' clock read when the run began. */
  long clockOrigin() {
    return simulated() ? 0 : originNanos;
  }

  /** The real time since the run began. */
  long realNanos() {
    return System.nanoTime() + clockOffsetNanos - originNanos;
  }

  void probeClosed() {
    if (openProbes.decrementAndGet() == 0) {
      allClosed.complete(true);
    }
  }

  /** Waits for the last samples of workers that have been told to stop. */
  public void awaitLastSamples() {
    if (sampled) {
      allClosed
          .copy()
          .completeOnTimeout(false, LAST_SAMPLES_PATIENCE_MS, TimeUnit.MILLISECONDS)
          .join();
    }
  }

  /** Waits until this JVM's workers, which have been told to stop, have finished their tasks. */
  public void awaitWorkers() {
    allClosed.join();
  }
}
