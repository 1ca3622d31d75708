/**
 * Shows a run to people and tools: as Micrometer meters, a live or saved page, or a trace. Each is
 * a {@link dev.chareot.runtime.RunObserver}, or gives one, to pass to a runtime's settings.
 *
 * <p>The runtime calls the observers from its own threads, and any thread may read their results
 * while the run goes on. Their memory is bounded however long the run is.
 */
@NullMarked
package dev.chareot.monitoring;

import org.jspecify.annotations.NullMarked;
