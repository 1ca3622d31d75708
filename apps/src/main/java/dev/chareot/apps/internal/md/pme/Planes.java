package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/**
 * The planes of a patch's box that lie in one slab. They go there as charge, and return as
 * potential.
 *
 * @param stretch the cell's size over its first size, along x, y and z
 * @param numbers each plane's place in the box
 */
@TypeTag("md.pme-planes")
@NoCopy
public record Planes(
    @MemberTag(1) int patch,
    @MemberTag(2) int slab,
    @MemberTag(3) double[] stretch,
    @MemberTag(4) Box box,
    @MemberTag(5) int[] numbers,
    @MemberTag(6) float[][] values) {}
