/**
 * What every command shares: its streams, progress display, common flags and error messages.
 * Results go to standard output and everything else to standard error, so scripts can read the
 * results.
 *
 * <p>Most of it runs on the main thread. Progress is also shown from a timer thread, and the
 * out-of-memory handler runs on the thread that failed.
 */
@NullMarked
package dev.chareot.cli.internal.console;

import org.jspecify.annotations.NullMarked;
