package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Replaces a callback's lambda with the call that it makes. */
public final class CallbackSerializer extends TypeSerializer {
  private final UnaryOperator<Callback<?>> handedOver;
  private final UnaryOperator<Callback<?>> kept;
  private final Predicate<Object> isHandedOver;

  /** The functions resolve a lambda that is being handed over, and one that a chare keeps. */
  public CallbackSerializer(
      UnaryOperator<Callback<?>> handedOver, UnaryOperator<Callback<?>> kept) {
    this(handedOver, kept, lambda -> false);
  }

  private CallbackSerializer(
      UnaryOperator<Callback<?>> handedOver,
      UnaryOperator<Callback<?>> kept,
      Predicate<Object> isHandedOver) {
    super(Callback.class, Kind.ACYCLIC);
    this.handedOver = handedOver;
    this.kept = kept;
    this.isHandedOver = isHandedOver;
  }

  /** This serializer for a graph in which some lambdas are being handed over, and not kept. */
  CallbackSerializer handingOver(Predicate<Object> lambdas) {
    return new CallbackSerializer(handedOver, kept, lambdas);
  }

  @Override
  public Object replace(Object lambda) {
    try {
      Callback<?> callback = (Callback<?>) lambda;
      return isHandedOver.test(lambda) ? handedOver.apply(callback) : kept.apply(callback);
    } catch (IllegalArgumentException refused) {
      throw new UnmovableException("a lambda, and " + refused.getMessage());
    }
  }

  @Override
  public void write(Object value, ObjectSink out) {
    throw new IllegalStateException("a callback's lambda is always replaced");
  }

  @Override
  public Object read(ObjectSource in) {
    throw new IllegalStateException("a callback's lambda is always replaced");
  }
}
