/**
 * Lets the JVMs of a run work out something together, in bulk-synchronous supersteps.
 *
 * <p>In an exchange any JVM may have data for any other, yet each sends and receives at most three
 * frames for each base-4 digit of the number of JVMs. A JVM's first worker owns its {@link
 * dev.chareot.runtime.internal.exchange.ExchangeNode}, and relays all frames. What a computation
 * sees never depends on the order in which they arrive.
 */
@NullMarked
package dev.chareot.runtime.internal.exchange;

import org.jspecify.annotations.NullMarked;
