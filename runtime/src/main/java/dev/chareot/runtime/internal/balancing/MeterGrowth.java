package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.internal.measurement.WorkerUsage;
import java.util.List;

/**
 * Notices meters that keep growing within a phase, because chares keep addressing new sections or
 * keys. Only the end of the phase empties them.
 */
final class MeterGrowth {
  /** Entries that are harmless in any run; they take about 6 MB. */
  private static final long FREE_ENTRIES = 1 << 16;

  private static final long UNKNOWN = -1;

  /** The entries after the phase's first steps, which a steady program never doubles. */
  private long steadyEntries = UNKNOWN;

  private long entries;

  /** Takes in a check that was made after some steps of the phase. */
  void observe(List<WorkerUsage> usages) {
    entries = usages.stream().mapToLong(WorkerUsage::keyedEntries).sum();
    steadyEntries = steadyEntries == UNKNOWN ? entries : steadyEntries;
  }

  boolean isExcessive() {
    return entries > 2 * steadyEntries + FREE_ENTRIES;
  }

  void phaseBegan() {
    steadyEntries = UNKNOWN;
    entries = 0;
  }
}
