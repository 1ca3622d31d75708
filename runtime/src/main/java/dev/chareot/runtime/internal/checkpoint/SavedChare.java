package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.worker.ResidentState;

/** A chare in a checkpoint. */
record SavedChare(Address address, Chare chare, ResidentState state) {}
