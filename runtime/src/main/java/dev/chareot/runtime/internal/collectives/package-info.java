/**
 * Broadcasts, multicasts, reductions and gathers.
 *
 * <p>A broadcast goes to every worker, and each multicasts it to the chares whose <em>home</em> it
 * is. A chare has one home wherever it moves, so it gets each broadcast once, and no worker has to
 * keep old broadcasts for chares that may yet arrive. Between JVMs, a large message takes the way
 * of {@code LargeMulticasts}.
 *
 * <p>Reductions are described in {@link dev.chareot.runtime.internal.collectives.Membership}.
 */
@NullMarked
package dev.chareot.runtime.internal.collectives;

import org.jspecify.annotations.NullMarked;
