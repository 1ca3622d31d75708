/**
 * Improves a mapping by moves and swaps under the true cost: simulated annealing, and then a repair
 * of the balance. Pinned chares never move, and both stop at the problem's time limit. Nothing here
 * is thread-safe; each candidate mapping has its own instances, used by one thread at a time.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.refinement;

import org.jspecify.annotations.NullMarked;
