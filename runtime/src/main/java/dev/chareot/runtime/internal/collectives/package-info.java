/**
 * Broadcasts, multicasts, reductions and gathers. Each worker's thread owns that worker's instance
 * of each protocol.
 *
 * <p>A broadcast goes to every worker, and each multicasts it to the chares whose <em>home</em> it
 * is. A chare has one home wherever it moves, so it gets each broadcast once, and no worker has to
 * keep old broadcasts for chares that may yet arrive. Between JVMs, a large message is sent by
 * {@code LargeMulticasts}.
 *
 * <p>A reduction counts each member once, however members move, come and go, and one collection's
 * results leave the root in order. {@link
 * dev.chareot.runtime.internal.collectives.ContributionCounter} explains how.
 */
@NullMarked
package dev.chareot.runtime.internal.collectives;

import org.jspecify.annotations.NullMarked;
