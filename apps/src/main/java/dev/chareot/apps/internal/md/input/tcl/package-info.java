/**
 * The part of Tcl that ordinary configurations use: variables, {@code expr}, {@code if}, {@code
 * for} and {@code source}.
 *
 * <p>Every script terminates, and none can write files or start programs. The program's thread runs
 * the interpreter while it loads a job.
 */
@NullMarked
package dev.chareot.apps.internal.md.input.tcl;

import org.jspecify.annotations.NullMarked;
