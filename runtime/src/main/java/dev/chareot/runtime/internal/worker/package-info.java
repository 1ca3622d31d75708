/**
 * The worker: a steppable object that owns a block of processors and runs their chares.
 *
 * <p>Everything reached from a {@link dev.chareot.runtime.internal.worker.Worker}, except its run,
 * belongs to the one thread that steps it.
 */
@NullMarked
package dev.chareot.runtime.internal.worker;

import org.jspecify.annotations.NullMarked;
