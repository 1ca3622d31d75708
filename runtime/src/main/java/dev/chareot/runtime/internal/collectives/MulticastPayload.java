package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.Payload;

/**
 * An envelope that carries a multicast. All the envelopes of one multicast in a JVM share its
 * arguments.
 */
interface MulticastPayload extends Payload {
  @Override
  Invocation invocation();

  @Override
  default boolean isMulticast() {
    return true;
  }
}
