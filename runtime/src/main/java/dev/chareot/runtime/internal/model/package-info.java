/**
 * The values that every other package shares: settings, the roster of workers, chares' addresses,
 * the plan of steps, and the errors that end a run.
 *
 * <p>Nothing here sends a message or runs a chare. The types are immutable or safe for any thread,
 * unless their own page names an owner.
 */
@NullMarked
package dev.chareot.runtime.internal.model;

import org.jspecify.annotations.NullMarked;
