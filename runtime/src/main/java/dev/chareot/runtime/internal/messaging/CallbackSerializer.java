package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;
import java.util.function.Predicate;

/** Replaces a callback's lambda with the call that it makes. */
public final class CallbackSerializer extends Serializer {
  private final Predicate<Object> isHandedOver;

  /** The predicate tells a lambda that is being handed over from one that a chare keeps. */
  public CallbackSerializer(Predicate<Object> isHandedOver) {
    super(Callback.class, Kind.ACYCLIC);
    this.isHandedOver = isHandedOver;
  }

  @Override
  public Object replace(Object lambda) {
    try {
      Callback<?> callback = (Callback<?>) lambda;
      return isHandedOver.test(lambda)
          ? Callbacks.resolve(callback)
          : Callbacks.resolveKept(callback);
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
