/**
 * Steps each worker of this JVM from an Akka actor, on a thread of its own.
 *
 * <p>A batch that is sent to a sleeping worker always wakes it. Any thread may send.
 */
@NullMarked
package dev.chareot.runtime.internal.host;

import org.jspecify.annotations.NullMarked;
