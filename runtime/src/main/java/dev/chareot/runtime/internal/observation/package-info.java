/**
 * Tells the observer what workers do.
 *
 * <p>Each worker has a {@link dev.chareot.runtime.internal.observation.WorkerSampler}, which counts
 * in the worker's own memory and hands over plain data a few times a second. When nobody watches,
 * each of its hooks is one test of a final field. Under the simulator it sends no envelope and
 * never reads the simulated clock, so that a seed replays the same run whether it is watched or
 * not.
 */
@NullMarked
package dev.chareot.runtime.internal.observation;

import org.jspecify.annotations.NullMarked;
