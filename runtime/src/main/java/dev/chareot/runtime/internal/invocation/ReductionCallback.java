package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.callbacks.CallbackProfile;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.serialization.GraphDigest;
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
public final class ReductionCallback<T> {
  private final Callback<T> resolved;
  private final @Nullable CallbackProfile profile;
  private final @Nullable Object[] inputs;

  public ReductionCallback(Callback<T> first) {
    this.resolved = CallbackResolver.resolve(first);
    this.profile = CallbackResolver.isResolved(first) ? null : CallbackProfile.of(first);
    this.inputs = profile == null ? new Object[0] : profile.inputsOf(first);
  }

  public Callback<T> resolved() {
    return resolved;
  }

  /**
   * Refuses a callback that differs from the first. Running a lambda costs more than the rest of a
   * contribution, so its captured inputs are compared first.
   */
  public void requireSame(Callback<?> other) {
    if (profile == null || !profile.hasInputs(other, inputs)) {
      requireSame(resolved, CallbackResolver.resolve(other));
    }
  }

  public static void requireSame(Callback<?> one, Callback<?> other) {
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
    if (one instanceof ProgramCallback<?> inbox && other instanceof ProgramCallback<?> theirs) {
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

  /**
   * Compares two calls' arguments. It falls back on digests, because an argument's class need not
   * override {@code equals}.
   */
  private static boolean sameArguments(BoundCall<?> call, BoundCall<?> other) {
    for (int i = 0; i < call.arguments().length; i++) {
      Object one = call.arguments()[i];
      Object theirs = other.arguments()[i];
      if (!same(one, theirs)) {
        GraphDigest digest = new GraphDigest(call.method().scope().types());
        if (digest.of(one) != digest.of(theirs)) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Compares two targets by address, because a chare may name itself by its own proxy, and each
   * member may make its own section.
   */
  private static boolean sameChares(ProxyTarget one, ProxyTarget other) {
    if (one instanceof ProxyTarget.One chare && other instanceof ProxyTarget.One theirs) {
      return chare.address().equals(theirs.address());
    }
    return one.equals(other)
        || (one instanceof ProxyTarget.Some some
            && other instanceof ProxyTarget.Some theirs
            && addresses(some.section().members()).equals(addresses(theirs.section().members())));
  }

  private static Set<?> addresses(MemberList members) {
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
