/**
 * Finds the command that a command line names, runs it on the calling thread, and generates the
 * shell's completion script. Any exception from a command becomes one message and an exit status.
 * The commands themselves are in the subpackages.
 */
@NullMarked
package dev.chareot.cli.internal;

import org.jspecify.annotations.NullMarked;
