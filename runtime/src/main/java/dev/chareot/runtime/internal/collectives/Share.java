package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.worker.Resident;

/** What a chare holds a share of. See {@link Membership}. */
@TypeTag("chareot.share-kind")
public enum Share {
  @MemberTag(1)
  REDUCTIONS,
  @MemberTag(2)
  BALANCING;

  /** The share of a chare that enrolled at the root and has inserted nobody. */
  static final long WHOLE = 1;

  public long of(Resident resident) {
    RareState rare = resident.rareIfAny();
    return rare == null ? WHOLE : rare.shares.getOrDefault(this, WHOLE);
  }

  /** Gives a chare the share of one that has just enrolled. */
  public void reset(Resident resident) {
    RareState rare = resident.rareIfAny();
    if (rare != null) {
      rare.shares.remove(this);
    }
  }

  void set(Resident resident, long share) {
    resident.rare().shares.put(this, share);
  }
}
