/**
 * The entry point of the {@code chareot} command. A command runs on the main thread, and the JVM
 * then exits with its status.
 */
@NullMarked
package dev.chareot.cli;

import org.jspecify.annotations.NullMarked;
