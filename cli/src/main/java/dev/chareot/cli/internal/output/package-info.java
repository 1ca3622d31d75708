/**
 * Writes a command's results as files, JSON and aligned text. Every output path is checked before
 * the work starts, and no output replaces an input, another output, or a file in another format.
 *
 * <p>The main thread registers all outputs first. After that the guard is only read, so a run's
 * threads may consult it, and a shutdown hook may write a file.
 */
@NullMarked
package dev.chareot.cli.internal.output;

import org.jspecify.annotations.NullMarked;
