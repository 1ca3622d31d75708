/**
 * The files that a program reads and writes: no output may replace an input, and a restart needs
 * the inputs that its checkpoint was computed from.
 */
@NullMarked
package dev.chareot.runtime.internal.files;

import org.jspecify.annotations.NullMarked;
