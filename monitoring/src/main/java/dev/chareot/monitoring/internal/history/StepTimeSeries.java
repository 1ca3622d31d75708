package dev.chareot.monitoring.internal.history;

import dev.chareot.runtime.observation.WorkerSample;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The time of each step, without balancing. In a long run a point is the mean of many steps. */
public final class StepTimeSeries {
  private static final int CAPACITY = 1024;
  private static final double NANOS_PER_MS = 1e6;
  private static final double RECENT_MS = 1000;

  /** Entry i is when the last chare ended step i times the stride, or 0 if that is not known. */
  private final long[] endNanos = new long[CAPACITY];

  /** Entry i is the balancing that lies between entries i - 1 and i. */
  private final double[] balancingMs = new double[CAPACITY];

  private int stride = 1;

  /** Each point is the mean time of the steps since the point before. */
  public record Points(int[] steps, float[] ms) {}

  public void add(WorkerSample sample) {
    while (stride < sample.stepStride()) {
      thin();
    }
    long[] theirs = sample.stepEndNanos();
    int skip = stride / sample.stepStride();
    for (int i = 0; i < CAPACITY && (long) i * skip < theirs.length; i++) {
      endNanos[i] = Math.max(endNanos[i], theirs[i * skip]);
    }
  }

  public void balanced(int step, double milliseconds) {
    while (step / stride + 1 >= CAPACITY) {
      thin();
    }
    balancingMs[step / stride + 1] += milliseconds;
  }

  /** Forgets the steps that will be taken again, and the pause before them. */
  public void rewind(int step) {
    int first = Math.min(CAPACITY, (step + stride - 1) / stride);
    Arrays.fill(endNanos, first, CAPACITY, 0);
    Arrays.fill(balancingMs, first, CAPACITY, 0);
  }

  private void thin() {
    for (int i = 1; i < CAPACITY; i++) {
      endNanos[i] = 2 * i < CAPACITY ? endNanos[2 * i] : 0;
      balancingMs[i] = balancingAt(2 * i - 1) + balancingAt(2 * i);
    }
    stride *= 2;
  }

  private double balancingAt(int entry) {
    return entry < CAPACITY ? balancingMs[entry] : 0;
  }

  /**
   * The series so far.
   *
   * @param over whether the run is over; until then, some chares are still in its newest step
   */
  public Points points(boolean over) {
    int[] known = IntStream.range(2, CAPACITY).filter(this::isKnown).toArray();
    int count = over ? known.length : Math.max(0, known.length - 1);
    Points points = new Points(new int[count], new float[count]);
    for (int point = 0; point < count; point++) {
      int entry = known[point];
      double ms = (endNanos[entry] - endNanos[entry - 1]) / NANOS_PER_MS - balancingMs[entry];
      points.steps()[point] = entry * stride;
      points.ms()[point] = (float) Math.max(0, ms / stride);
    }
    return points;
  }

  private boolean isKnown(int entry) {
    return endNanos[entry] > 0 && endNanos[entry - 1] > 0;
  }

  /** The mean time of the steps of about the last second, or NaN if there are none. */
  public double recentMs() {
    float[] ms = points(false).ms();
    double sum = 0;
    int count = 0;
    while (count < ms.length && sum * stride < RECENT_MS) {
      count++;
      sum += ms[ms.length - count];
    }
    return sum / count;
  }
}
