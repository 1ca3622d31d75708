/**
 * Measures, decides and moves, while the chares are held at a barrier.
 *
 * <p>A strategy that throws, overruns its limit or returns an invalid plan leaves the mapping as it
 * was, with a warning. The chares are released only after every move has been confirmed. The root's
 * thread runs this package, and waits while the strategy runs on a thread of its own.
 */
@NullMarked
package dev.chareot.runtime.internal.balancing;

import org.jspecify.annotations.NullMarked;
