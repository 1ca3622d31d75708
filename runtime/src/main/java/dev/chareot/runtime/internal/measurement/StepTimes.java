package dev.chareot.runtime.internal.measurement;

import java.util.Arrays;

/**
 * Records when one worker's last chare ended each step. The table has a fixed size, so a long run
 * keeps only every second step, then every fourth, and so on.
 */
public final class StepTimes {
  private static final int CAPACITY = 1024;
  private static final long NEVER = Long.MIN_VALUE;

  private final long[] nanos = new long[CAPACITY];
  private int stride = 1;
  private int lastStep;
  private long lastNanos = NEVER;

  StepTimes() {
    Arrays.fill(nanos, NEVER);
  }

  void mark(int step, long now) {
    while (step / stride >= CAPACITY) {
      thin();
    }
    if (step % stride == 0) {
      nanos[step / stride] = now;
    }
    lastStep = Math.max(lastStep, step);
    lastNanos = now;
  }

  private void thin() {
    for (int i = 0; i < CAPACITY; i++) {
      nanos[i] = 2 * i < CAPACITY ? nanos[2 * i] : NEVER;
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
