/**
 * Finds the regular grid in a stencil's traffic, and folds it onto the machine. A grid is accepted
 * only after a check that its vertices fill every cell and that its edges, diagonals aside, join
 * adjacent cells. This runs on the thread that directs the search.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.lattice;

import org.jspecify.annotations.NullMarked;
