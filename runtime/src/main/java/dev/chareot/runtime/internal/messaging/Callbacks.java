package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.run.Shared;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a lambda into the one call that it makes, so that no lambda is ever serialized. */
public final class Callbacks {
  /**
   * Stand-ins that survive unboxing, and that arithmetic is unlikely to leave as they are. A lambda
   * over any other type is tried with null.
   */
  private static final Map<Class<?>, Object> SAMPLES =
      Map.of(
          Double.class,
          -0.75,
          Float.class,
          -0.75f,
          Long.class,
          -75L,
          Integer.class,
          -75,
          Short.class,
          (short) -75,
          Byte.class,
          (byte) -75,
          Character.class,
          'k',
          Boolean.class,
          true);

  private static final LambdaCache<Class<?>> VALUE_TYPES = new LambdaCache<>();

  private static final String RULE =
      "a callback must make one call on a proxy or channel, with the value, unchanged, as the last"
          + " argument; to reach this chare, call through self(...)";

  private Callbacks() {}

  /** A callback that can travel, for when no value is at hand. */
  public static <T> Callback<T> resolve(Callback<T> callback) {
    if (isResolved(callback)) {
      return callback;
    }
    @SuppressWarnings("unchecked") // The sample has the type that the lambda takes.
    T sample = (T) SAMPLES.get(valueType(callback));
    return tryOn(callback, sample);
  }

  /** A callback that can travel, for values like this one. */
  public static <T> Callback<T> resolve(Callback<T> callback, T value) {
    if (isResolved(callback)) {
      return callback;
    }
    @SuppressWarnings("unchecked") // The sample has the value's class.
    T sample = (T) SAMPLES.getOrDefault(value.getClass(), value);
    return tryOn(callback, sample);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The noted call takes what the lambda takes.
  private static <T> Callback<T> tryOn(Callback<T> callback, @Nullable T sample) {
    Capture capture = capture(() -> callback.send(sample), RULE);
    if (!capture.hasValue || !Objects.equals(capture.value, sample)) {
      throw new IllegalArgumentException(RULE);
    }
    return (Callback<T>)
        (capture.noted instanceof BoundCall<?> call ? call.withoutValue() : capture.noted);
  }

  /** The one call on a proxy that some code makes. */
  public static BoundCall<?> callMadeBy(Runnable code) {
    String rule = "the lambda must make one call on a proxy";
    if (capture(code, rule).noted instanceof BoundCall<?> call) {
      return call;
    }
    throw new IllegalArgumentException(rule);
  }

  private static boolean isResolved(Callback<?> callback) {
    return callback instanceof BoundCall || callback instanceof Shared;
  }

  private static Capture capture(Runnable code, String rule) {
    Caller caller = Caller.current();
    Capture outer = caller.capture();
    Capture capture = new Capture();
    caller.capture(capture);
    try {
      code.run();
    } catch (RuntimeException thrown) {
      throw new IllegalArgumentException(rule, thrown);
    } finally {
      caller.capture(outer);
    }
    if (capture.calls != 1) {
      throw new IllegalArgumentException(rule);
    }
    return capture;
  }

  private static Class<?> valueType(Callback<?> callback) {
    return VALUE_TYPES.get(
        callback,
        () -> {
          String descriptor = Lambdas.describe(callback, RULE).getInstantiatedMethodType();
          ClassLoader loader = callback.getClass().getClassLoader();
          return MethodType.fromMethodDescriptorString(descriptor, loader).parameterType(0);
        });
  }

  /** Takes the place of sending while a lambda is tried. */
  public static final class Capture {
    private int calls;
    private @Nullable Callback<?> noted;
    private boolean hasValue;
    private @Nullable Object value;

    public void note(Callback<?> destination, @Nullable Object sent) {
      calls++;
      noted = destination;
      hasValue = true;
      value = sent;
    }

    void note(BoundCall<?> call) {
      @Nullable Object[] arguments = call.arguments();
      note(call, arguments.length == 0 ? null : arguments[arguments.length - 1]);
      hasValue = arguments.length > 0;
    }
  }
}
