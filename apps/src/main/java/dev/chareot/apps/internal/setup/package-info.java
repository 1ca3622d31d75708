/**
 * Lets a program read its input on the leader alone, and give each JVM its own part of it.
 *
 * <p>Only the program's thread uses this package.
 */
@NullMarked
package dev.chareot.apps.internal.setup;

import org.jspecify.annotations.NullMarked;
