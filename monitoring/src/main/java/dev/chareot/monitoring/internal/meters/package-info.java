/**
 * Registers a run's meters with Micrometer. No meter is tagged by processor or chare, so their
 * number stays small on any machine. The runtime's threads update the meters while the registry's
 * threads read them, so every class here is thread-safe.
 */
@NullMarked
package dev.chareot.monitoring.internal.meters;

import org.jspecify.annotations.NullMarked;
