/** Moves chares between processors, serializing them only when they change JVM. */
@NullMarked
package dev.chareot.runtime.internal.migration;

import org.jspecify.annotations.NullMarked;
