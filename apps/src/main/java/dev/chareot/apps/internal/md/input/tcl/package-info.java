/**
 * Runs a configuration's script. A file of plain keywords and values is read here; any other goes
 * to the system's {@code tclsh}, in a safe interpreter.
 *
 * <p>A script may read any file and write in the output folder. It starts programs and opens
 * sockets only if the user allows it, and its time and memory are limited. The leader's program
 * thread runs it.
 */
@NullMarked
package dev.chareot.apps.internal.md.input.tcl;

import org.jspecify.annotations.NullMarked;
