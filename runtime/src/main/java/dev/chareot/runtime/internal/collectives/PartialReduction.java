package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.invocation.BoundCall;
import dev.chareot.runtime.internal.invocation.Interceptor;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.invocation.ReductionCallback;
import dev.chareot.runtime.internal.model.TraceContext;
import dev.chareot.runtime.internal.serialization.SizeEstimator;
import org.jspecify.annotations.Nullable;

/** The combined value and weight of some of the contributions to one reduction. */
@TypeTag("chareot.partial-reduction")
final class PartialReduction {
  @MemberTag(1)
  private final Reducer<Object> reducer;

  @MemberTag(2)
  private final Callback<Object> callback;

  @MemberTag(3)
  private Object value;

  @MemberTag(4)
  private long weight;

  @MemberTag(5)
  private int count;

  @MemberTag(6)
  private @Nullable TraceContext trace;

  @SuppressWarnings("unchecked") // A reduction's values, reducer and callback have one type.
  <T> PartialReduction(Reducer<T> reducer, T first, long weight, Callback<T> callback) {
    this.reducer = (Reducer<Object>) reducer;
    this.callback = (Callback<Object>) callback;
    this.value =
        reducer instanceof ExactSumReducer
            ? ExactSumReducer.start((Double) first)
            : reducer.copy(first);
    this.weight = weight;
    this.count = 1;
  }

  void add(Reducer<?> theirs, Object contribution, long weight) {
    combine(
        theirs,
        theirs instanceof ExactSumReducer
            ? ExactSumReducer.start((Double) contribution)
            : contribution);
    this.weight += weight;
    count++;
  }

  PartialReduction merge(PartialReduction other, CollectiveListener listener) {
    try {
      ReductionCallback.requireSame(callback, other.callback);
      combine(other.reducer, other.value);
    } catch (RuntimeException thrown) {
      throw new RunFailedException("a reduction failed: " + thrown, thrown);
    }
    weight += other.weight;
    count += other.count;
    addTrace(other.trace, listener);
    return this;
  }

  private void combine(Reducer<?> theirs, Object other) {
    if (!reducer.getClass().equals(theirs.getClass())
        || (reducer instanceof Enum && !reducer.equals(theirs))) {
      throw new IllegalArgumentException(
          "one reduction was given two reducers, " + reducer + " and " + theirs);
    }
    value =
        value instanceof ExactSumReducer.Total total
            ? total.plus((ExactSumReducer.Total) other)
            : reducer.combine(value, other);
  }

  /** Links contributions to this partial result in the phase's timeline. */
  void addTrace(@Nullable TraceContext contributions, CollectiveListener listener) {
    if (contributions != null) {
      trace = listener.combined(trace, contributions);
    }
  }

  @Nullable TraceContext trace() {
    return trace;
  }

  /** Lets the interceptor replace the value, before this partial result goes to another worker. */
  void prepareToLeave(Interceptor interceptor) {
    value = interceptor.inTransit(value);
  }

  Callback<?> callback() {
    return callback;
  }

  long weight() {
    return weight;
  }

  int count() {
    return count;
  }

  /** Returns the chare that gets the result, or null if the callback is not a call on one chare. */
  ProxyTarget.@Nullable One receiver() {
    return callback instanceof BoundCall<?> call
            && call.proxy().target() instanceof ProxyTarget.One one
        ? one
        : null;
  }

  /** Sends the result to the callback, and returns its size. */
  long sendResult() {
    Object result = value instanceof ExactSumReducer.Total total ? total.rounded() : value;
    long bytes = SizeEstimator.bytesOf(result);
    callback.send(result);
    return bytes;
  }
}
