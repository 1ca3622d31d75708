/**
 * The network model, in virtual seconds. Not public API.
 *
 * <p>{@code LogGpTransport} charges a message at its sender, for its protocol and its buffers, on
 * the links that it shares with others, and at its receiver. {@code CostParameters} holds the
 * figures.
 */
@NullMarked
package dev.chareot.machine.internal.network;

import org.jspecify.annotations.NullMarked;
