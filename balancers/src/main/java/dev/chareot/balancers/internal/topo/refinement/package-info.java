/** Improving a mapping by moves and swaps under the true cost. Not public API. */
@NullMarked
package dev.chareot.balancers.internal.topo.refinement;

import org.jspecify.annotations.NullMarked;
