/**
 * The flags that name a machine, and the commands that describe one or play messages on it. The
 * flags mean the same in every command that takes them. It runs on the main thread.
 */
@NullMarked
package dev.chareot.cli.internal.machines;

import org.jspecify.annotations.NullMarked;
