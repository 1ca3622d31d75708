/**
 * Starts the runtime's actor systems.
 *
 * <p>Every system ignores the embedding program's Akka settings, logs through SLF4J, and reports a
 * thread that dies for lack of memory. Any thread may start a system; logging and those reports run
 * on Akka's threads.
 */
@NullMarked
package dev.chareot.runtime.internal.actors;

import org.jspecify.annotations.NullMarked;
