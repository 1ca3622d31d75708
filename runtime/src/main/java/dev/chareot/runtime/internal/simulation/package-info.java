/** Runs the real workers on one thread, in an order drawn from a seed, to bring out races. */
@NullMarked
package dev.chareot.runtime.internal.simulation;

import org.jspecify.annotations.NullMarked;
