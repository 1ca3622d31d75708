/**
 * Shows a run to people and tools: as Micrometer meters, a live or saved page, or a trace. Each is
 * a {@link dev.chareot.runtime.RunObserver}, or gives one, to pass to a runtime's settings.
 */
@NullMarked
package dev.chareot.monitoring;

import org.jspecify.annotations.NullMarked;
