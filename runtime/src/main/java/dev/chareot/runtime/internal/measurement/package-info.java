/**
 * Measures each chare's load and traffic, and turns a phase's figures into a load graph.
 *
 * <p>A chare's meter moves with it, so each message and each call is counted once, wherever the
 * chare was. Each worker's thread owns its {@link
 * dev.chareot.runtime.internal.measurement.LoadMonitor}, and the root's owns the {@link
 * dev.chareot.runtime.internal.measurement.PhaseTracker}.
 */
@NullMarked
package dev.chareot.runtime.internal.measurement;

import org.jspecify.annotations.NullMarked;
