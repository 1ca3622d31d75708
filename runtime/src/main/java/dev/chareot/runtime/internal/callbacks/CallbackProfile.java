package dev.chareot.runtime.internal.callbacks;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.model.ChareReference;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the callbacks of one class that have passed the check. A class has several
 * profiles if its code calls objects whose classes vary.
 */
public final class CallbackProfile {
  /** Stand-ins that survive unboxing. A value that is never unboxed is tried as null. */
  private static final Map<Class<?>, Object> SAMPLES =
      Map.of(
          Double.class,
          0.0,
          Float.class,
          0f,
          Long.class,
          0L,
          Integer.class,
          0,
          Short.class,
          (short) 0,
          Byte.class,
          (byte) 0,
          Character.class,
          '0',
          Boolean.class,
          false);

  private static final ClassValue<List<CallbackProfile>> KNOWN =
      new ClassValue<>() {
        @Override
        protected List<CallbackProfile> computeValue(Class<?> type) {
          return new CopyOnWriteArrayList<>();
        }
      };

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final String RUNTIME_PACKAGES = "dev.chareot.runtime.internal.";

  private final Class<?> type;

  /** The receivers of its virtual calls, and the classes that the check found them to have. */
  private final FieldPathReader[] receivers;

  private final Class<?>[] receiverClasses;

  /** The captured values and fields that its call is made from, or null if they are not known. */
  private final FieldPathReader @Nullable [] inputs;

  /** The methods that make the call, if its receiver could not be shown to be a proxy. */
  private final @Nullable Set<String> sendingMethods;

  private final @Nullable Object sample;
  private final @Nullable String varying;

  private CallbackProfile(Class<?> type, CallbackFindings findings) {
    this.type = type;
    this.receivers = readersOf(findings.assumedClasses.keySet());
    this.receiverClasses = findings.assumedClasses.values().toArray(Class<?>[]::new);
    this.inputs = findings.usesItself ? null : readersOf(findings.inputs);
    this.sendingMethods = findings.hasUnknownReceiver ? findings.sendingMethods : null;
    this.sample = findings.box == null ? null : SAMPLES.get(findings.box);
    this.varying = findings.varying;
  }

  /**
   * Checks a callback, unless one like it has been checked.
   *
   * @throws CallbackRefusal if it does more than pass its value on
   */
  public static CallbackProfile of(Callback<?> callback) {
    List<CallbackProfile> known = KNOWN.get(callback.getClass());
    for (CallbackProfile profile : known) {
      if (profile.fits(callback)) {
        return profile;
      }
    }
    CallbackProfile found =
        new CallbackProfile(callback.getClass(), CallbackChecker.check(callback));
    known.add(found);
    return found;
  }

  static Class<?> classOf(@Nullable Object value) {
    return value == null ? Void.class : value.getClass();
  }

  private boolean fits(Callback<?> callback) {
    for (int i = 0; i < receivers.length; i++) {
      if (classOf(receivers[i].read(callback)) != receiverClasses[i]) {
        return false;
      }
    }
    return true;
  }

  /** A value to run the callback on. */
  public @Nullable Object sample() {
    return sample;
  }

  /** Something that the callback reads and that may change, if there is any. */
  public Optional<String> varying() {
    return Optional.ofNullable(varying);
  }

  /**
   * Whether the call that this thread is making comes straight from the code that was checked. A
   * receiver out of an array or a collection may be the program's own object, which calls a proxy
   * in turn.
   */
  public boolean isSending() {
    Set<String> checked = sendingMethods;
    return checked == null
        || STACK.walk(
            frames ->
                frames
                    .filter(frame -> !frame.getClassName().startsWith(RUNTIME_PACKAGES))
                    .filter(
                        frame -> !ChareReference.class.isAssignableFrom(frame.getDeclaringClass()))
                    .limit(1)
                    .anyMatch(
                        frame ->
                            checked.contains(frame.getClassName() + "." + frame.getMethodName())));
  }

  /**
   * Returns the current values of the captures and fields that a callback's call is made from, for
   * {@link #hasInputs}.
   */
  public @Nullable Object[] inputsOf(Callback<?> callback) {
    return inputs == null
        ? new Object[0]
        : Arrays.stream(inputs).map(input -> input.read(callback)).toArray();
  }

  /**
   * Whether a callback has the same code and inputs as an earlier one of the same collection, and
   * so need not be run to find its call. If not, it may still make the same call.
   */
  public boolean hasInputs(Callback<?> callback, @Nullable Object[] earlier) {
    if (inputs == null || callback.getClass() != type || !fits(callback)) {
      return false;
    }
    for (int i = 0; i < inputs.length; i++) {
      if (!inputs[i].holds(callback, earlier[i])) {
        return false;
      }
    }
    return true;
  }

  private static FieldPathReader[] readersOf(Collection<FieldPath> paths) {
    return paths.stream().map(FieldPathReader::new).toArray(FieldPathReader[]::new);
  }
}
