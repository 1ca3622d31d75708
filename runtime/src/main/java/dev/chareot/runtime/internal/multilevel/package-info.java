/**
 * Coarsens and refines a load graph that is spread over the JVMs, so that none holds it whole.
 *
 * <p>Clusters form along the traffic, wherever their chares are, since after a random placement a
 * JVM's own chares hardly talk to one another. The leader gets only the coarsest graph. Its mapping
 * is projected back onto the chares, and the borders between processors are then annealed.
 *
 * <p>Every JVM runs the same code on its own {@link
 * dev.chareot.runtime.internal.multilevel.GraphShare}, on one thread at a time. The results depend
 * only on the graph and the seed.
 */
@NullMarked
package dev.chareot.runtime.internal.multilevel;

import org.jspecify.annotations.NullMarked;
