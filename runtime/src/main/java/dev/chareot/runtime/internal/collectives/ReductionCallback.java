package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.callbacks.CallbackProfile;
import dev.chareot.runtime.internal.digest.GraphDigest;
import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.Callbacks;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Members;
import dev.chareot.runtime.internal.run.ProgramInbox;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The callback of a reduction's first contribution on a worker. Every other must name the same, or
 * the mapping would decide where the result goes.
 */
final class ReductionCallback<T> {
  private final Callback<T> resolved;
  private final @Nullable CallbackProfile profile;
  private final @Nullable Object[] inputs;

  ReductionCallback(Callback<T> first) {
    this.resolved = Callbacks.resolve(first);
    this.profile = Callbacks.isResolved(first) ? null : CallbackProfile.of(first);
    this.inputs = profile == null ? new Object[0] : profile.inputsOf(first);
  }

  Callback<T> resolved() {
    return resolved;
  }

  /** Running a lambda costs more than the rest of a contribution, so its inputs are tried first. */
  void requireSame(Callback<?> other) {
    if (profile == null || !profile.hasInputs(other, inputs)) {
      requireSame(resolved, Callbacks.resolve(other));
    }
  }

  static void requireSame(Callback<?> one, Callback<?> other) {
    if (!same(one, other)) {
      throw new IllegalArgumentException(
          "one reduction was given two callbacks, %s and %s; every member must give the same"
              .formatted(describe(one), describe(other)));
    }
  }

  @SuppressWarnings("ReferenceEquality") // It is only a short cut.
  private static boolean same(@Nullable Object one, @Nullable Object other) {
    if (one == other) {
      return true;
    }
    if (one instanceof ProgramInbox<?> inbox && other instanceof ProgramInbox<?> theirs) {
      return inbox.id() == theirs.id();
    }
    if (one instanceof ChareProxy proxy && other instanceof ChareProxy theirs) {
      return sameChares(proxy.target(), theirs.target());
    }
    if (one instanceof BoundCall<?> call && other instanceof BoundCall<?> theirs) {
      return call.method().equals(theirs.method())
          && same(call.proxy(), theirs.proxy())
          && sameArguments(call, theirs);
    }
    return Objects.deepEquals(one, other);
  }

  /** An argument's class need not have an {@code equals} of its own. */
  private static boolean sameArguments(BoundCall<?> call, BoundCall<?> other) {
    for (int i = 0; i < call.arguments().length; i++) {
      Object one = call.arguments()[i];
      Object theirs = other.arguments()[i];
      if (!same(one, theirs)) {
        GraphDigest digest = new GraphDigest(call.method().collection().run().types());
        if (digest.of(one) != digest.of(theirs)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A chare may name itself by its own proxy, and each member may make its own section. */
  private static boolean sameChares(Target one, Target other) {
    if (one instanceof Target.One chare && other instanceof Target.One theirs) {
      return chare.address().equals(theirs.address());
    }
    return one.equals(other)
        || (one instanceof Target.Some some
            && other instanceof Target.Some theirs
            && addresses(some.section().members()).equals(addresses(theirs.section().members())));
  }

  private static Set<?> addresses(Members members) {
    return IntStream.range(0, members.size()).mapToObj(members::get).collect(Collectors.toSet());
  }

  private static String describe(Callback<?> callback) {
    if (!(callback instanceof BoundCall<?> call)) {
      return callback.toString();
    }
    return Arrays.stream(call.arguments(), 0, call.arguments().length - 1)
        .map(argument -> argument + ", ")
        .collect(Collectors.joining("", call.method().name() + "(", "value) on " + call.proxy()));
  }
}
