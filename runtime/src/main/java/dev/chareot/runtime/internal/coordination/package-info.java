/**
 * The barrier between steps, and the state machine of a run.
 *
 * <p>A barrier is a reduction with no value over the chares that sync. Barriers lie at fixed steps,
 * so that a chare knows them without asking. When all chares have reached one, the {@link
 * dev.chareot.runtime.internal.coordination.Coordinator} lets each {@link
 * dev.chareot.runtime.internal.coordination.BarrierParticipant} act in turn, and then releases
 * them. It skips barriers that nobody needs by releasing the chares through a later step: they
 * still report at those, but do not wait. It does not wait for other messages to drain.
 *
 * <p>Each worker's thread owns its {@link dev.chareot.runtime.internal.coordination.StepBarrier},
 * and the root's owns the rest.
 */
@NullMarked
package dev.chareot.runtime.internal.coordination;

import org.jspecify.annotations.NullMarked;
