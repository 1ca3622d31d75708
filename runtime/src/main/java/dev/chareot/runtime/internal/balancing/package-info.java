/**
 * Decides when to balance, makes plans from snapshots of the loads, and carries them out at
 * barriers.
 *
 * <p>A strategy that throws, overruns its limit or returns an invalid plan leaves the mapping as it
 * was, with a warning. The chares are released only after every move has been confirmed. The root's
 * thread runs the schedules; the planners and the strategy run on threads of their own.
 */
@NullMarked
package dev.chareot.runtime.internal.balancing;

import org.jspecify.annotations.NullMarked;
