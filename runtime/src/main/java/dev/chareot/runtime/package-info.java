/**
 * The programming model: chares, their collections, and the runtime that runs them.
 *
 * <p>Start at {@link dev.chareot.runtime.Program} and {@link dev.chareot.runtime.Chare}. The
 * runtime guarantees that:
 *
 * <ul>
 *   <li>a chare handles one message at a time;
 *   <li>a message is delivered exactly once, in no promised order, wherever its chare has moved;
 *   <li>a receiver gets the arguments as they were sent, and owns them, unless they are marked
 *       {@link dev.chareot.runtime.NoCopy};
 *   <li>a run that fails, or can go no further, ends with an exception that says why.
 * </ul>
 *
 * <p>Programs implement {@code Program}, {@code Reducer}, {@code Callback} and {@code RunObserver}.
 * The runtime implements the other interfaces here, and later releases may add methods to them.
 */
@NullMarked
package dev.chareot.runtime;

import org.jspecify.annotations.NullMarked;
