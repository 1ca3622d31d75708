package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;

/** Replaces a callback's lambda with the call that it makes. */
public final class CallbackSerializer extends Serializer {
  public CallbackSerializer() {
    super(Callback.class, Kind.ACYCLIC);
  }

  @Override
  public Object replace(Object lambda) {
    try {
      return Callbacks.resolveKept((Callback<?>) lambda);
    } catch (IllegalArgumentException refused) {
      throw new Unmovable("a lambda, and " + refused.getMessage());
    }
  }

  @Override
  public void write(Object value, Sink out) {
    throw new IllegalStateException("a callback's lambda is always replaced");
  }

  @Override
  public Object read(Source in) {
    throw new IllegalStateException("a callback's lambda is always replaced");
  }
}
