/**
 * Parses the bundled programs' own arguments, and writes their help.
 *
 * <p>Every bad argument becomes a {@link dev.chareot.runtime.BadInputException}. The package keeps
 * no state. It runs on the program's thread, or on the thread that asks a program for its help or
 * workload.
 */
@NullMarked
package dev.chareot.apps.internal.arguments;

import org.jspecify.annotations.NullMarked;
