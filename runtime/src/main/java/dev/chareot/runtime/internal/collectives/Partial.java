package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.serialization.Sizer;
import dev.chareot.runtime.internal.timeline.SeenMessage;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import org.jspecify.annotations.Nullable;

/** Some contributions to one reduction, combined. */
@TypeTag("chareot.partial-reduction")
final class Partial {
  @MemberTag(1)
  private final Reducer<Object> reducer;

  @MemberTag(2)
  private final Callback<Object> callback;

  @MemberTag(3)
  private Object value;

  @MemberTag(4)
  private long shares;

  @MemberTag(5)
  private int count;

  @MemberTag(6)
  private @Nullable SeenMessage seen;

  @SuppressWarnings("unchecked") // A reduction's values, reducer and callback have one type.
  <T> Partial(Reducer<T> reducer, T first, long share, Callback<T> callback) {
    this.reducer = (Reducer<Object>) reducer;
    this.callback = (Callback<Object>) callback;
    this.value = reducer instanceof ExactSum ? ExactSum.start((Double) first) : reducer.copy(first);
    this.shares = share;
    this.count = 1;
  }

  void add(Reducer<?> theirs, Object contribution, long share) {
    combine(
        theirs, theirs instanceof ExactSum ? ExactSum.start((Double) contribution) : contribution);
    shares += share;
    count++;
  }

  Partial merge(Partial other) {
    try {
      ReductionCallback.requireSame(callback, other.callback);
      combine(other.reducer, other.value);
    } catch (RuntimeException thrown) {
      throw new RunFailedException("a reduction failed: " + thrown, thrown);
    }
    shares += other.shares;
    count += other.count;
    note(other.seen);
    return this;
  }

  private void combine(Reducer<?> theirs, Object other) {
    if (!reducer.getClass().equals(theirs.getClass())
        || (reducer instanceof Enum && !reducer.equals(theirs))) {
      throw new IllegalArgumentException(
          "one reduction was given two reducers, " + reducer + " and " + theirs);
    }
    value =
        value instanceof ExactSum.Total total
            ? total.plus((ExactSum.Total) other)
            : reducer.combine(value, other);
  }

  /** Adds contributions as the phase's timeline knows them. */
  void note(@Nullable SeenMessage contributions) {
    seen = SeenMessage.join(seen, contributions);
  }

  /** Readies this for another worker. */
  Partial shipped(Run run) {
    value = run.shipped(value);
    return this;
  }

  Callback<?> callback() {
    return callback;
  }

  long shares() {
    return shares;
  }

  int count() {
    return count;
  }

  /** The one chare that gets the result, if that is where it goes. */
  Target.@Nullable One receiver() {
    return callback instanceof BoundCall<?> call && call.proxy().target() instanceof Target.One one
        ? one
        : null;
  }

  /** Sends the result, and returns its size. At the root there is no {@code receiver}. */
  long complete(Worker worker, @Nullable Resident receiver) {
    return seen == null ? send() : worker.capture().reduce(seen, receiver, this::send);
  }

  private long send() {
    Object result = value instanceof ExactSum.Total total ? total.rounded() : value;
    long bytes = Sizer.bytesOf(result);
    callback.send(result);
    return bytes;
  }
}
