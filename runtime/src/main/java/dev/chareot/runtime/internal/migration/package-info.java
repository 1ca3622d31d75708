/** Moves chares between processors, serializing them when they change worker. */
@NullMarked
package dev.chareot.runtime.internal.migration;

import org.jspecify.annotations.NullMarked;
