/**
 * Checks a callback's bytecode. The check runs on whichever thread first passes a callback of its
 * class, and its result is cached for all threads.
 *
 * <p>A callback travels as plain data: a proxy, a method and all its arguments but the last. To get
 * them, the runtime runs the lambda early, on a sample value. That is right only if the value
 * reaches the call unchanged and decides nothing, and if the lambda changes nothing. {@link
 * dev.chareot.runtime.internal.callbacks.CallbackChecker} follows the value through the lambda and
 * every method of the program that it calls.
 */
@NullMarked
package dev.chareot.runtime.internal.callbacks;

import org.jspecify.annotations.NullMarked;
