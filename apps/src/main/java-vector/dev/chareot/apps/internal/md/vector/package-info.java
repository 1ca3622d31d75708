/**
 * The SIMD kernels for nonbonded pairs and for PME, on the incubating Vector API.
 *
 * <p>A patch keeps its atoms in compact clusters, one vector wide, in single precision and relative
 * to its centre. For each two atoms of its first patch, a compute lists the nearby clusters of its
 * second, with masks of the lanes to exclude. Each step prunes the list to the entries with a pair
 * within the cutoff. Their order is fixed, so the forces do not depend on when a list was built.
 *
 * <p>Workers run this code inside entry methods. A pair list belongs to one compute and the scratch
 * buffers to one thread. A patch's clusters are shared by the workers of a JVM, and are updated
 * under a lock once in each step, before any compute reads them.
 */
@NullMarked
package dev.chareot.apps.internal.md.vector;

import org.jspecify.annotations.NullMarked;
