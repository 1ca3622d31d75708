package dev.chareot.monitoring.internal.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps a bounded number of phases: the latest, and an evenly spaced sample of the earlier ones.
 * The sample is kept in pairs, so that each pair shows the phases before and after a balancing.
 */
final class PhaseHistory {
  private static final int LATEST = 64;
  private static final int MOST_EARLIER = 192;

  private final List<PhaseRow> earlier = new ArrayList<>();
  private final Deque<PhaseRow> latest = new ArrayDeque<>();
  private int stride = 1;

  /** Adds a phase's row, replacing any that was estimated while the phase ran. */
  void add(PhaseRow row) {
    if (!latest.isEmpty() && !latest.getLast().finished()) {
      latest.removeLast();
    }
    latest.addLast(row);
    if (latest.size() > LATEST) {
      retire(latest.removeFirst());
    }
  }

  private void retire(PhaseRow row) {
    if (isKept(row)) {
      earlier.add(row);
    }
    if (earlier.size() > MOST_EARLIER) {
      stride *= 2;
      earlier.removeIf(kept -> !isKept(kept));
    }
  }

  private boolean isKept(PhaseRow row) {
    return row.number() / 2 % stride == 0;
  }

  List<PhaseRow> rows() {
    return Stream.concat(earlier.stream(), latest.stream()).toList();
  }
}
