package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.scheduling.ResidentState;

/** A chare in a checkpoint. */
@TypeTag("chareot.saved-chare")
record SavedChare(
    @MemberTag(1) ChareAddress address,
    @MemberTag(2) Chare chare,
    @MemberTag(3) ResidentState state) {}
