package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/**
 * What two slabs swap in a transpose: for each of the first's planes and each of the second's
 * frequencies along a, a row of real parts and then a row of imaginary parts.
 */
@TypeTag("md.pme-block")
@NoCopy
public record Block(
    @MemberTag(1) int planesOf,
    @MemberTag(2) int sheetsOf,
    @MemberTag(3) double[] stretch,
    @MemberTag(4) float[] values) {}
