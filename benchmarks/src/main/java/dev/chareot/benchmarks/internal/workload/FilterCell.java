package dev.chareot.benchmarks.internal.workload;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a {@link PatternedGrid}. In each step it sends a strip of its signal to each of four
 * neighbours, blends theirs in, and runs a low-pass filter over the signal as often as the load
 * pattern says.
 */
final class FilterCell extends Chare implements FilterCellEntries {
  static final Shape GRID = Shape.of(LoadPattern.SIDE, LoadPattern.SIDE);

  private static final int[][] DIRECTIONS = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  private static final int SIGNAL_LENGTH = 512;
  private static final int STRIP_LENGTH = 32;

  /** The share of the filter's level that it keeps from one value to the next. */
  private static final double RETAINED = 0.75;

  private final LoadPattern pattern;
  private final int lastStep;
  private final double[] signal;
  private final Gather<double[]> strips = gather(DIRECTIONS.length, this::advance);
  private @Nullable Callback<long[]> totals;
  private long passesDone;

  FilterCell(int cell, LoadPattern pattern, int lastStep) {
    this.pattern = pattern;
    this.lastStep = lastStep;
    // Values near 1 never become subnormal, which would make some passes slower than others.
    this.signal = new SplittableRandom(cell).doubles(SIGNAL_LENGTH, 1, 2).toArray();
  }

  @Override
  public void runSteps(Callback<long[]> totals) {
    this.totals = totals;
    onResume();
  }

  @Override
  protected void onResume() {
    if (currentStep() < lastStep) {
      sendStrips();
      strips.expect(currentStep());
    } else {
      long[] own = {passesDone, Arrays.hashCode(signal)};
      contribute(Reducers.SUM_LONG_ARRAY, own, requireNonNull(totals));
    }
  }

  private void sendStrips() {
    ChareArray<FilterCellEntries> grid = array(FilterCellEntries.class);
    for (int direction = 0; direction < DIRECTIONS.length; direction++) {
      int start = direction * STRIP_LENGTH;
      grid.at(GRID.neighbour(index(), DIRECTIONS[direction]))
          .receiveStrip(
              currentStep(), direction, Arrays.copyOfRange(signal, start, start + STRIP_LENGTH));
    }
  }

  @Override
  public void receiveStrip(int step, int direction, double[] strip) {
    strips.add(step, direction, strip);
  }

  private void advance(int step, List<double[]> received) {
    int at = 0;
    for (double[] strip : received) {
      for (double value : strip) {
        signal[at] = (signal[at] + value) / 2;
        at++;
      }
    }
    int passes = pattern.passes(index(), step);
    for (int pass = 0; pass < passes; pass++) {
      filter();
      passesDone++;
    }
    declareLoad(passes);
    sync();
  }

  /**
   * Makes one pass. Each value depends on the one before, so the time of a pass does not depend on
   * whether the compiler uses vectors.
   */
  private void filter() {
    double level = signal[SIGNAL_LENGTH - 1];
    for (int at = 0; at < SIGNAL_LENGTH; at++) {
      level = RETAINED * level + (1 - RETAINED) * signal[at];
      signal[at] = level;
    }
  }
}
