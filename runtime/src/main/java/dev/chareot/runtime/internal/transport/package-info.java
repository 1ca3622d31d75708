/**
 * Delivers envelopes from one worker to a protocol on another.
 *
 * <p>Every envelope arrives exactly once, and any may overtake any other. All that a worker sends
 * or receives is counted in its {@link dev.chareot.runtime.internal.transport.Mailbox}, which is
 * what quiescence detection rests on. A {@link dev.chareot.runtime.internal.transport.Transport}
 * may be called from any thread; everything else belongs to one worker's thread.
 */
@NullMarked
package dev.chareot.runtime.internal.transport;

import org.jspecify.annotations.NullMarked;
