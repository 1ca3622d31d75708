/**
 * The fast nonbonded kernel, on the incubating Vector API.
 *
 * <p>A patch keeps its atoms in compact clusters, one vector wide, in single precision and relative
 * to its centre. A compute lists, for each atom of its first patch, the clusters of its second that
 * are near, with a mask of the lanes to leave out. A pair beyond the cutoff adds exactly zero, and
 * the order of the rest is fixed, so the forces do not depend on when a list was built.
 */
@NullMarked
package dev.chareot.apps.internal.md.vector;

import org.jspecify.annotations.NullMarked;
