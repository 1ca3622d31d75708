package dev.chareot.monitoring.internal.history;

import dev.chareot.monitoring.internal.picture.MappingPicture;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps the pictures of the first two phases, and of as many of the latest as fit a memory budget.
 */
final class PictureCache {
  private static final int FIRST_KEPT = 2;
  private static final int MOST_PICTURES = 32;
  private static final long BUDGET_BYTES = 8 << 20;

  private final List<Entry> entries = new ArrayList<>();

  private record Entry(PhaseRow phase, MappingPicture picture) {}

  /** Adds a phase's picture, replacing any that was estimated while the phase ran. */
  void add(PhaseRow phase, MappingPicture picture) {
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

  Map<Integer, MappingPicture> byNumber() {
    Map<Integer, MappingPicture> pictures = new TreeMap<>();
    entries.forEach(entry -> pictures.put(entry.phase().picture(), entry.picture()));
    return pictures;
  }
}
