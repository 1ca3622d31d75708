package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.NoCopy;

/**
 * What two slabs swap in a transpose: for each of the first's planes and each of the second's
 * frequencies along a, a row of real parts and then a row of imaginary parts.
 */
@NoCopy
public record Block(int planesOf, int sheetsOf, double[] stretch, float[] values) {}
