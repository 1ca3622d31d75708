package dev.chareot.monitoring.internal.history;

import dev.chareot.runtime.observation.Reading;
import java.util.Arrays;

/** One of the program's gauges or counters over time. */
final class ProgramMetricSeries {
  private static final int CAPACITY = 256;

  private final Reading first;
  private final float[] seconds = new float[CAPACITY];
  private final double[] values = new double[CAPACITY];
  private int size;
  private double leastGap;

  record Points(
      String name, String description, boolean counter, float[] seconds, double[] values) {}

  ProgramMetricSeries(Reading first) {
    this.first = first;
  }

  void add(double now, Reading reading) {
    double value = reading.value() + (reading.counter() && size > 0 ? values[size - 1] : 0);
    // The newest reading is always shown, so it replaces the last point if that was too close to
    // the one before.
    if (size > 1 && seconds[size - 1] - seconds[size - 2] < leastGap) {
      size--;
    }
    if (size == CAPACITY) {
      thin();
    }
    seconds[size] = (float) now;
    values[size] = value;
    size++;
  }

  private void thin() {
    size /= 2;
    for (int i = 0; i < size; i++) {
      seconds[i] = seconds[2 * i];
      values[i] = values[2 * i];
    }
    leastGap = (seconds[size - 1] - seconds[0]) / size;
  }

  Points points() {
    return new Points(
        first.name(),
        first.description(),
        first.counter(),
        Arrays.copyOf(seconds, size),
        Arrays.copyOf(values, size));
  }
}
