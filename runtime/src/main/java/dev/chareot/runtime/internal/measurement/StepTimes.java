package dev.chareot.runtime.internal.measurement;

import java.util.Arrays;

/**
 * Records when one worker's last chare ended each step, and how long the worker had been busy by
 * then. The table has a fixed size, so a long run keeps only every second step, then every fourth,
 * and so on.
 */
public final class StepTimes {
  private static final int CAPACITY = 1024;
  private static final long NEVER = Long.MIN_VALUE;

  private final long[] nanos = new long[CAPACITY];
  private final double[] busyNanos = new double[CAPACITY];
  private int stride = 1;
  private int lastStep;
  private long lastNanos = NEVER;

  StepTimes() {
    Arrays.fill(nanos, NEVER);
  }

  void mark(int step, long now, double busySoFar) {
    while (step / stride >= CAPACITY) {
      thin();
    }
    if (step % stride == 0) {
      nanos[step / stride] = now;
      busyNanos[step / stride] = busySoFar;
    }
    lastStep = Math.max(lastStep, step);
    lastNanos = now;
  }

  private void thin() {
    for (int i = 0; i < CAPACITY; i++) {
      nanos[i] = 2 * i < CAPACITY ? nanos[2 * i] : NEVER;
      busyNanos[i] = 2 * i < CAPACITY ? busyNanos[2 * i] : 0;
    }
    stride *= 2;
  }

  /** Merges another worker's times, keeping the later for each step. */
  void merge(StepTimes other) {
    while (stride < other.stride) {
      thin();
    }
    for (int i = 0; (long) i * stride / other.stride < CAPACITY; i++) {
      nanos[i] = Math.max(nanos[i], other.nanos[i * (stride / other.stride)]);
    }
    lastStep = Math.max(lastStep, other.lastStep);
    lastNanos = Math.max(lastNanos, other.lastNanos);
  }

  StepTimes copy() {
    StepTimes copy = new StepTimes();
    copy.merge(this);
    System.arraycopy(busyNanos, 0, copy.busyNanos, 0, CAPACITY);
    return copy;
  }

  /** Whether the time of a step, which is a multiple of the stride, has been kept. */
  boolean holds(int step) {
    return step / stride < CAPACITY && nanos[step / stride] != NEVER;
  }

  long nanosAt(int step) {
    return nanos[step / stride];
  }

  /** The busy time by the last kept step that is not after this one. A merge leaves it out. */
  double busyNanosAt(int step) {
    int kept = Math.min(CAPACITY - 1, step / stride);
    while (kept > 0 && nanos[kept] == NEVER) {
      kept--;
    }
    return busyNanos[kept];
  }

  public int stride() {
    return stride;
  }

  /** A copy of the kept times, counted from an origin, with 0 for a step that was not seen. */
  public long[] since(long origin) {
    long[] copy = new long[lastStep / stride + 1];
    Arrays.setAll(copy, i -> nanos[i] == NEVER ? 0 : nanos[i] - origin);
    return copy;
  }

  public int lastStep() {
    return lastStep;
  }

  public long lastNanos() {
    return lastNanos;
  }

  /** The time of a step over the second half of a run that started at this step and time. */
  double secondHalfMsPerStep(int firstStep, long startNanos) {
    if (lastStep <= firstStep) {
      return 0;
    }
    int half = (firstStep + (lastStep - firstStep) / 2) / stride;
    if (nanos[half] == NEVER) {
      return (lastNanos - startNanos) / 1e6 / (lastStep - firstStep);
    }
    return (lastNanos - nanos[half]) / 1e6 / (lastStep - half * stride);
  }
}
