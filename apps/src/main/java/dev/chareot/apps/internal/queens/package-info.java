/** The N-Queens puzzle, as a tree of single chares that idle workers steal. */
@NullMarked
package dev.chareot.apps.internal.queens;

import org.jspecify.annotations.NullMarked;
