/**
 * Buffers a run's events within a byte budget, and converts them to Chrome's Trace Event format,
 * which Perfetto reads. Nothing here is thread-safe: {@code RunTrace} calls it under its own lock.
 */
@NullMarked
package dev.chareot.monitoring.internal.trace;

import org.jspecify.annotations.NullMarked;
