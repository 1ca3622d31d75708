package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.quiescence.Waits;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The part of a chare's record that most chares never need. It travels with the chare. */
@TypeTag("chareot.chare-reductions")
public final class RareState {
  @MemberTag(1)
  final Map<Share, Long> shares = new EnumMap<>(Share.class);

  /** Unfinished section reductions whose result is for this chare. */
  @MemberTag(2)
  final SectionTotals sectionTotals = new SectionTotals();

  /** Fails the run if part of a reduction's result would be deleted with the chare. */
  public void requireSettled(Resident deleted) {
    if (!sectionTotals.isEmpty()) {
      Waits waits = new Waits();
      describeWaits(waits);
      throw new Abort(deleted + " was deleted before it got the result of a reduction" + waits);
    }
  }

  public void addUnfinishedTo(List<UnfinishedReduction> found) {
    sectionTotals.addUnfinishedTo(found);
  }

  public void describeWaits(Waits waits) {
    sectionTotals.describeWaits(waits);
  }
}
