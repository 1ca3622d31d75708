package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;

/** A chare in a checkpoint, or between the workers of two rosters. */
@TypeTag("chareot.saved-chare")
public record SavedChare(
    @MemberTag(1) ChareAddress address,
    @MemberTag(2) Chare chare,
    @MemberTag(3) ResidentState state) {
  public static SavedChare of(Resident resident) {
    return new SavedChare(resident.address(), resident.chare(), resident.state());
  }
}
