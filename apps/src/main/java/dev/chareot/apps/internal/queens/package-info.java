/**
 * The {@code queens} program: the N-Queens puzzle, as a tree of single chares that idle workers
 * steal.
 *
 * <p>The count and the first solution do not depend on the order in which branches run. The
 * program's thread spawns the root and waits for quiescence, and workers run the branches. The best
 * solution so far is shared by all the workers of a JVM, so it is thread-safe.
 */
@NullMarked
package dev.chareot.apps.internal.queens;

import org.jspecify.annotations.NullMarked;
