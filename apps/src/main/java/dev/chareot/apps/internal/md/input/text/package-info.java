/**
 * Reads input as lines, words and numbers.
 *
 * <p>Each line knows its file and number, so every error message can cite them. The program's
 * thread runs this while it loads a job.
 */
@NullMarked
package dev.chareot.apps.internal.md.input.text;

import org.jspecify.annotations.NullMarked;
