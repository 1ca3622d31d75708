/**
 * Takes the chares off a roster's workers when JVMs join or leave, for the {@code restoration}
 * package to bring to the next.
 *
 * <p>A chare stays the same object unless it leaves its JVM. Only those leave whose processor does,
 * and those that fill new processors. Nothing changes before every worker has made sure that its
 * leaving chares can be serialized. Each worker's thread owns its {@link
 * dev.chareot.runtime.internal.handover.Evacuation}, and the root's owns the rest.
 */
@NullMarked
package dev.chareot.runtime.internal.handover;

import org.jspecify.annotations.NullMarked;
