/**
 * The network model: a discrete-event simulation in virtual seconds. {@link
 * dev.chareot.machine.internal.network.LogGpTransport} charges a message at its sender, for its
 * protocol and its buffers, on the links that it shares with others, and at its receiver.
 *
 * <p>The same input always gives the same times. A simulation's state belongs to the one thread
 * that runs it; the fabric and its costs are immutable, so simulations may share them.
 */
@NullMarked
package dev.chareot.machine.internal.network;

import org.jspecify.annotations.NullMarked;
