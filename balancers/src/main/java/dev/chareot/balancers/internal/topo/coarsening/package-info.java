/**
 * Merges chares into clusters, so that a search can move many at once. Pinned chares, and chares
 * with different labels, are never merged. A level is built on one thread and never changes
 * afterwards, so any thread may read it.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.coarsening;

import org.jspecify.annotations.NullMarked;
