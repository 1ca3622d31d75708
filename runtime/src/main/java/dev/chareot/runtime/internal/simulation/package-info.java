/**
 * Runs the real workers on the program's thread, in an order drawn from a seed, to bring out races.
 *
 * <p>The same seed gives the same events in the same order. The simulator stands in for the
 * transport and the clock, and intercepts the program's data; no protocol knows that it is being
 * simulated.
 */
@NullMarked
package dev.chareot.runtime.internal.simulation;

import org.jspecify.annotations.NullMarked;
