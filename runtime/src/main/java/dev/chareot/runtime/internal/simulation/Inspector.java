package dev.chareot.runtime.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.internal.messaging.EntryMethod;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.MovableTypes;
import dev.chareot.runtime.internal.serialization.RoundTrip;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serializes every message of a simulated run, and catches code that breaks {@link NoCopy}'s
 * promise.
 */
public final class Inspector {
  private final RoundTrip roundTrip;

  public Inspector(MovableTypes types) {
    this.roundTrip = new RoundTrip(types);
  }

  /**
   * A chare as it would arrive in another JVM.
   *
   * @throws Unmovable if it could not go
   */
  public Chare moved(Chare chare) {
    return (Chare) requireNonNull(roundTrip.of(chare));
  }

  /**
   * A value as it would arrive. What could not go stays as it is, since one JVM refuses nothing.
   */
  @SuppressWarnings({"unchecked", "NullAway"}) // A copy has its original's type; null is its own.
  public <T extends @Nullable Object> T sent(T value) {
    try {
      return (T) roundTrip.ofWhatCanMove(value);
    } catch (Unmovable inCycle) {
      return value;
    }
  }

  /** Notes the parts of a message that were not copied, as they are now. */
  public Seal seal(EntryMethod method, @Nullable Object[] arguments) {
    List<@Nullable Object> parts = new ArrayList<>();
    for (int parameter = 0; parameter < arguments.length; parameter++) {
      if (method.isNoCopy(parameter)) {
        parts.add(arguments[parameter]);
      } else {
        parts.addAll(roundTrip.markedPartsOf(arguments[parameter]));
      }
    }
    return new Seal(parts);
  }

  /** Notes the parts of a value for the program that were not copied, as they are now. */
  public Seal seal(@Nullable Object value) {
    return new Seal(roundTrip.markedPartsOf(value));
  }

  /** The receiver's own copy of the arguments, provided the sender has left them alone. */
  public @Nullable Object[] open(Invocation invocation, Resident receiver) {
    invocation.requireUnchanged(receiver);
    return sent(invocation.arguments());
  }

  /** Runs the delivery of a multicast, and checks that the receiver only read what it shares. */
  public void watchReader(
      Invocation invocation, Resident receiver, Consumer<@Nullable Object[]> delivery) {
    @Nullable Object[] arguments = open(invocation, receiver);
    Seal shared = seal(invocation.method(), arguments);
    delivery.accept(arguments);
    if (shared.isBroken()) {
      throw new Abort(
          "%s changed a @NoCopy argument of %s, which it shares with the other receivers"
              .formatted(receiver, invocation.method()));
    }
  }

  /** Some objects that their sender has promised not to change. */
  public final class Seal {
    private final Object[] parts;
    private final byte[] fingerprint;

    private Seal(List<? extends @Nullable Object> parts) {
      this.parts = parts.stream().filter(Objects::nonNull).toArray();
      this.fingerprint = fingerprint();
    }

    public boolean isBroken() {
      return !Arrays.equals(fingerprint, fingerprint());
    }

    private byte[] fingerprint() {
      try {
        return parts.length == 0 ? new byte[0] : roundTrip.fingerprint(parts);
      } catch (Unmovable inCycle) {
        // One JVM may share such a value, so it goes unchecked and is not refused.
        return new byte[0];
      }
    }
  }
}
