/**
 * Broadcasts, multicasts, reductions and gathers. Each worker's thread owns that worker's instance
 * of each protocol.
 *
 * <p>A broadcast goes down the tree, and each chare gets it once however it moves; {@code
 * BroadcastSeries} explains how. A multicast goes to the workers on which its members are expected.
 *
 * <p>A reduction counts each member once, however members move, come and go, and one collection's
 * results leave the root in order. {@link
 * dev.chareot.runtime.internal.collectives.ContributionCounter} explains how, and {@link
 * dev.chareot.runtime.internal.collectives.Convergecast} how its pieces are combined on their way
 * up.
 */
@NullMarked
package dev.chareot.runtime.internal.collectives;

import org.jspecify.annotations.NullMarked;
