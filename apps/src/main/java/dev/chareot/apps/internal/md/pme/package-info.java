/**
 * Smooth particle-mesh Ewald (Essmann et al., 1995): the long-range part of electrostatics.
 *
 * <p>Each patch's charges are spread on a box of grid points. Slabs, cut across the cell's third
 * vector, add up the boxes' planes and transform them. A transpose then gives each slab whole lines
 * along the third vector. The slabs finish the FFT, turn charge into potential, and reverse these
 * steps. A reply reuses the arrays of its request, so a step allocates almost nothing.
 *
 * <p>The grid is in single precision. Every sum has a fixed order, so the result does not depend on
 * the mapping or on the number of slabs.
 *
 * <p>The program's thread plans the grid, which never changes. Each buffer belongs to one spreader
 * or slab, and a worker uses it inside that chare's entry methods.
 */
@NullMarked
package dev.chareot.apps.internal.md.pme;

import org.jspecify.annotations.NullMarked;
