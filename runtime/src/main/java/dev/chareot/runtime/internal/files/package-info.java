/**
 * Tracks the files that a program reads and writes.
 *
 * <p>No output may replace an input, and a restart is refused if an input differs from the one that
 * its checkpoint was computed from. The program's thread declares files, and the root's saves their
 * digests; the {@link dev.chareot.runtime.internal.files.InputLedger} that they share is
 * synchronized.
 */
@NullMarked
package dev.chareot.runtime.internal.files;

import org.jspecify.annotations.NullMarked;
