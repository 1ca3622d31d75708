package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.scheduling.Resident;

/**
 * The two counts in which a chare has a weight: reductions and barriers. See {@link
 * ContributionCounter}.
 */
@TypeTag("chareot.share-kind")
public enum ContributionWeight {
  @MemberTag(1)
  REDUCTIONS,
  @MemberTag(2)
  BARRIERS;

  /** The weight of a chare that enrolled at the root and has inserted nobody. */
  static final long WHOLE = 1;

  public long of(Resident resident) {
    CollectiveState state = CollectiveState.ifAny(resident);
    return state == null ? WHOLE : state.weights.getOrDefault(this, WHOLE);
  }

  /** Gives a chare the weight of one that has just enrolled. */
  public void reset(Resident resident) {
    CollectiveState state = CollectiveState.ifAny(resident);
    if (state != null) {
      state.weights.remove(this);
    }
  }

  void set(Resident resident, long weight) {
    CollectiveState.of(resident).weights.put(this, weight);
  }
}
