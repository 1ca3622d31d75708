/** The flags that name a machine, and the commands that describe one or play messages on it. */
@NullMarked
package dev.chareot.cli.internal.machines;

import org.jspecify.annotations.NullMarked;
