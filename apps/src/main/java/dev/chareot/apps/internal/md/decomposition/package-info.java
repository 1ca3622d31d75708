/**
 * Cuts space into patches and the force calculation into computes.
 *
 * <p>A heavy atom and its hydrogens are always in the same patch, and so are a lone pair and its
 * hosts: they make a migration group. Every pair within the cutoff belongs to exactly one compute,
 * as long as no atom strays further from its patch than the grid allows.
 *
 * <p>The program's thread plans the grid and the computes, which never change afterwards. Workers
 * redistribute and sort a patch's atoms inside its entry methods.
 */
@NullMarked
package dev.chareot.apps.internal.md.decomposition;

import org.jspecify.annotations.NullMarked;
