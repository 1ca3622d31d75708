/**
 * Steps each worker of this JVM from an Akka actor.
 *
 * <p>Each actor has a thread of its own, which alone runs its worker. Any thread may send, and a
 * batch that is sent to a sleeping worker always wakes it.
 */
@NullMarked
package dev.chareot.runtime.internal.host;

import org.jspecify.annotations.NullMarked;
