/**
 * Chooses a worker's next task, and runs one chare's code at a time.
 *
 * <p>A chare's {@code onCreate} runs before any message reaches it, and a move or deletion that it
 * asks for happens only after its method has returned. What follows from a call (measuring it,
 * ending a step, moving the chare) is left to an {@link
 * dev.chareot.runtime.internal.scheduling.ExecutionListener}. Everything here belongs to one
 * worker's thread.
 */
@NullMarked
package dev.chareot.runtime.internal.scheduling;

import org.jspecify.annotations.NullMarked;
