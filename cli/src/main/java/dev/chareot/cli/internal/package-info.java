/** The table of commands, and the shell's completion of them. Each command has a package below. */
@NullMarked
package dev.chareot.cli.internal;

import org.jspecify.annotations.NullMarked;
