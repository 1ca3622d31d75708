package dev.chareot.runtime.internal.scheduling;

import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/** Times one worker's entry methods with as few readings of the clock as it can. */
public final class Stopwatch {
  private static final int SAMPLE_EVERY = 16;
  private static final long MULTIPLIER = 6364136223846793005L;

  private final LongSupplier clock;
  private final LongUnaryOperator loadClock;
  private long nanos;
  private long loadNanos;
  private long offCoreNanos;
  private boolean fresh;
  private long random = 1;

  public Stopwatch(LongSupplier clock, LongUnaryOperator loadClock) {
    this.clock = clock;
    this.loadClock = loadClock;
  }

  /** The latest reading, which may be some brief calls old. */
  public long nanos() {
    return nanos;
  }

  /**
   * Makes the next call read the clock again. Otherwise one reading both ends a call and starts the
   * next.
   */
  public void forget() {
    fresh = false;
  }

  /**
   * Draws at random whether to time this call of a brief method, because a fixed stride could keep
   * missing one chare.
   */
  boolean drawSample() {
    random = random * MULTIPLIER + 1;
    return (random >>> Integer.SIZE) % SAMPLE_EVERY == 0;
  }

  void start() {
    if (!fresh) {
      read();
    }
  }

  /** Reads the clock, and returns the load since the last reading. */
  long lap() {
    long wallBefore = nanos;
    long loadBefore = loadNanos;
    read();
    long load = Math.max(0, loadNanos - loadBefore);
    offCoreNanos += nanos - wallBefore - load;
    return load;
  }

  private void read() {
    nanos = clock.getAsLong();
    loadNanos = loadClock.applyAsLong(nanos);
    fresh = true;
  }

  /** The time, over all timed calls, for which the worker was kept off its core. */
  public long offCoreNanos() {
    return offCoreNanos;
  }
}
