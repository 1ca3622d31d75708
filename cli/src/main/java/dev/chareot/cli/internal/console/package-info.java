/**
 * What every command shares: its streams, progress, common flags, and how failures reach the user.
 */
@NullMarked
package dev.chareot.cli.internal.console;

import org.jspecify.annotations.NullMarked;
