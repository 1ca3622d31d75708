/**
 * Turns a call on a proxy, a handle or a callback into a message.
 *
 * <p>By the time that a call returns, its arguments have been copied and any callback among them
 * has become plain data, so nothing that the sender does next can change the message. The message
 * then goes to a {@link dev.chareot.runtime.internal.invocation.MessageSink}: this package does not
 * know where chares are. Its code runs on whichever thread makes the call, a worker's or the
 * program's.
 */
@NullMarked
package dev.chareot.runtime.internal.invocation;

import org.jspecify.annotations.NullMarked;
