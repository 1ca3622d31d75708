/**
 * The strategy in which load spreads only between neighbouring processors. It never raises the peak
 * load, and in each round a chare moves at most to a neighbour. It keeps no state between calls,
 * and runs on the caller's thread.
 */
@NullMarked
package dev.chareot.balancers.internal.diffusion;

import org.jspecify.annotations.NullMarked;
