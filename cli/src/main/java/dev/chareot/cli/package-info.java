/** The entry point of the {@code chareot} command. */
@NullMarked
package dev.chareot.cli;

import org.jspecify.annotations.NullMarked;
