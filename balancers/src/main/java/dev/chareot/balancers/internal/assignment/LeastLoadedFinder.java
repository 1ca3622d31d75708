package dev.chareot.balancers.internal.assignment;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;

/**
 * Finds the processor that would finish a load first. Where speeds differ the answer depends on the
 * load, so processors of similar speed are grouped in classes, and a tournament tree keeps the
 * least busy member of each class.
 */
final class LeastLoadedFinder {
  private static final int SPEED_CLASSES = 16;

  private final double[] loads;
  private final double[] speeds;
  private final int[] classOf;
  private final int[] leafOf;

  /** For each class, a tournament: entry 1 is the winner, and entry i beat 2i or 2i + 1. */
  private final int[][] tournaments = new int[SPEED_CLASSES][];

  /**
   * The processors whose load has changed. Their matches are replayed only at the next query, since
   * most moves are trials that are soon undone.
   */
  private final BitSet stale = new BitSet();

  /**
   * Reads the caller's arrays in place. The caller reports each change of load to {@link #changed}.
   */
  LeastLoadedFinder(double[] loads, double[] speeds) {
    this.loads = loads;
    this.speeds = speeds;
    classOf = classify(speeds);
    leafOf = new int[loads.length];
    int[] sizes = new int[SPEED_CLASSES];
    for (int processor = 0; processor < loads.length; processor++) {
      leafOf[processor] = sizes[classOf[processor]]++;
    }
    Arrays.setAll(tournaments, speedClass -> new int[2 * sizes[speedClass]]);
    for (int processor = 0; processor < loads.length; processor++) {
      leafOf[processor] += sizes[classOf[processor]];
      tournaments[classOf[processor]][leafOf[processor]] = processor;
    }
    stale.set(0, loads.length);
  }

  private static int[] classify(double[] speeds) {
    DoubleSummaryStatistics logs = Arrays.stream(speeds).map(Math::log).summaryStatistics();
    double range = logs.getMax() - logs.getMin();
    double scale = range == 0 ? 0 : (SPEED_CLASSES - 1) / range;
    return Arrays.stream(speeds)
        .mapToInt(speed -> (int) Math.round(scale * (Math.log(speed) - logs.getMin())))
        .toArray();
  }

  void changed(int processor) {
    stale.set(processor);
  }

  int earliestFor(double load) {
    for (int at = stale.nextSetBit(0); at >= 0; at = stale.nextSetBit(at + 1)) {
      replay(at);
    }
    stale.clear();
    int best = tournaments[classOf[0]][1];
    for (int[] tournament : tournaments) {
      if (tournament.length > 0) {
        best = earlier(best, tournament[1], load);
      }
    }
    return best;
  }

  private void replay(int processor) {
    int[] tournament = tournaments[classOf[processor]];
    for (int match = leafOf[processor] / 2; match > 0; match /= 2) {
      tournament[match] = earlier(tournament[2 * match], tournament[2 * match + 1], 0);
    }
  }

  /** Ties go to the lower processor number. */
  private int earlier(int a, int b, double load) {
    int order = Double.compare((loads[a] + load) / speeds[a], (loads[b] + load) / speeds[b]);
    return order < 0 || (order == 0 && a < b) ? a : b;
  }
}
