package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.Payload;

/** An envelope that carries a multicast, whose arguments it shares with the others that do. */
interface MulticastPayload extends Payload {
  @Override
  Invocation invocation();

  @Override
  default boolean isMulticast() {
    return true;
  }
}
