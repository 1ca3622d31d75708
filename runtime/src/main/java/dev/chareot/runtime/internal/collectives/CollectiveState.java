package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.scheduling.ChareAttachment;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A chare's part in collectives, which most chares never need. It travels with the chare. */
@TypeTag("chareot.chare-reductions")
final class CollectiveState implements ChareAttachment.Saved {
  /** The weights that differ from {@link ContributionWeight#WHOLE}. */
  @MemberTag(1)
  final Map<ContributionWeight, Long> weights = new EnumMap<>(ContributionWeight.class);

  /** Unfinished section reductions whose result is for this chare. */
  @MemberTag(2)
  final SectionReductions sectionReductions = new SectionReductions();

  static @Nullable CollectiveState ifAny(Resident resident) {
    return (CollectiveState) resident.savedAttachment();
  }

  static CollectiveState of(Resident resident) {
    CollectiveState state = ifAny(resident);
    if (state == null) {
      state = new CollectiveState();
      resident.savedAttachment(state);
    }
    return state;
  }

  /** Fails the run if a chare is deleted while it holds part of a section's reduction. */
  void requireSettled(Resident deleted) {
    if (!sectionReductions.isEmpty()) {
      WaitList waits = new WaitList();
      sectionReductions.describeWaits(waits);
      throw new AbortException(
          deleted + " was deleted before it got the result of a reduction" + waits);
    }
  }
}
