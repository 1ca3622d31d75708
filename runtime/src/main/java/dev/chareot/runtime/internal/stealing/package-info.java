/**
 * Keeps the single chares that have not started, and hands them to idle workers.
 *
 * <p>Each starts exactly once, on whichever worker has it when its turn or its first message comes.
 * Each worker's thread owns its queue; stealing is done by messages, with no locks.
 */
@NullMarked
package dev.chareot.runtime.internal.stealing;

import org.jspecify.annotations.NullMarked;
