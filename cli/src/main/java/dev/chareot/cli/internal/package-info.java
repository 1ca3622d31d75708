/** The commands, their flags, and how their failures reach the user. */
@NullMarked
package dev.chareot.cli.internal;

import org.jspecify.annotations.NullMarked;
