package dev.chareot.monitoring.internal.history;

import dev.chareot.monitoring.internal.picture.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The pictures of the first two phases, and of as many of the latest as fit a budget. */
final class Album {
  private static final int FIRST_KEPT = 2;
  private static final int MOST_PICTURES = 32;
  private static final long BUDGET_BYTES = 8 << 20;

  private final List<Entry> entries = new ArrayList<>();

  private record Entry(PhaseRow phase, Picture picture) {}

  /** Adds a phase's picture, in place of any estimate of it. */
  void add(PhaseRow phase, Picture picture) {
    entries.removeIf(entry -> !entry.phase().finished());
    entries.add(new Entry(phase, picture));
    // The latest two show the last balancing, so they stay whatever they cost.
    while (entries.size() > FIRST_KEPT + 2 && isOverfull()) {
      entries.remove(FIRST_KEPT);
    }
  }

  void clear() {
    entries.clear();
  }

  private boolean isOverfull() {
    return entries.size() > MOST_PICTURES
        || entries.stream().mapToLong(entry -> entry.picture().roughBytes()).sum() > BUDGET_BYTES;
  }

  Map<Integer, Picture> byNumber() {
    Map<Integer, Picture> pictures = new TreeMap<>();
    entries.forEach(entry -> pictures.put(entry.phase().picture(), entry.picture()));
    return pictures;
  }
}
