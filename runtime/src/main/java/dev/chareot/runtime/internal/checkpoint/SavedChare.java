package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.worker.ResidentState;

/** A chare in a checkpoint. */
@TypeTag("chareot.saved-chare")
record SavedChare(
    @MemberTag(1) Address address, @MemberTag(2) Chare chare, @MemberTag(3) ResidentState state) {}
