/**
 * The values that a program shares with all its chares, and the checks that they stay the same.
 *
 * <p>A value that differs between JVMs, or has changed by a checkpoint, ends the run and is named.
 * Any thread may use the registry; each worker's thread owns its check.
 */
@NullMarked
package dev.chareot.runtime.internal.readonly;

import org.jspecify.annotations.NullMarked;
