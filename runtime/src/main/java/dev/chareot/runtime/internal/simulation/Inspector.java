package dev.chareot.runtime.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.Codec;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serializes every message of a simulated run, and catches code that breaks the rules of passing by
 * reference.
 */
public final class Inspector {
  private final Codec codec;

  public Inspector(Codec codec) {
    this.codec = codec;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // A copy has its original's class; null is its own.
  public <T> T copy(T value) {
    return value == null ? null : (T) codec.read(codec.write(value));
  }

  public byte[] seal(@Nullable Object[] arguments) {
    return codec.write(arguments);
  }

  /** The receiver's own copy of the arguments, provided the sender has left them alone. */
  public @Nullable Object[] open(Invocation invocation, Resident receiver) {
    requireUnchanged(invocation, receiver);
    return (Object[]) codec.read(requireNonNull(invocation.sealed()));
  }

  public void requireUnchanged(Invocation invocation, Object receiver) {
    if (!Arrays.equals(invocation.sealed(), seal(invocation.arguments()))) {
      throw new Abort(
          "an argument of %s was changed after it was sent and before %s received it"
              .formatted(invocation.method(), receiver));
    }
  }

  /** Runs the delivery of a multicast, and checks that the receiver only read its arguments. */
  public void watchReader(
      Invocation invocation, Resident receiver, Consumer<@Nullable Object[]> delivery) {
    @Nullable Object[] arguments = open(invocation, receiver);
    // No two copies need serialize alike: a hash table's order may depend on identity or capacity.
    byte[] before = seal(arguments);
    delivery.accept(arguments);
    if (!Arrays.equals(before, seal(arguments))) {
      throw new Abort(
          "%s changed an argument of %s, which it shares with the other receivers"
              .formatted(receiver, invocation.method()));
    }
  }
}
