package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.NoCopy;

/**
 * The planes of a patch's box that lie in one slab. They go there as charge, and return as
 * potential.
 *
 * @param stretch the cell's size over its first size, along x, y and z
 * @param numbers each plane's place in the box
 */
@NoCopy
public record Planes(
    int patch, int slab, double[] stretch, Box box, int[] numbers, float[][] values) {}
