package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.quiescence.Waits;
import java.util.EnumMap;
import java.util.Map;

/** The part of a chare's record that most chares never need. It travels with the chare. */
public final class RareState {
  final Map<Share, Long> shares = new EnumMap<>(Share.class);

  /** Unfinished section reductions whose result is for this chare. */
  final SectionTotals sectionTotals = new SectionTotals();

  public void describeWaits(Waits waits) {
    sectionTotals.describeWaits(waits);
  }
}
