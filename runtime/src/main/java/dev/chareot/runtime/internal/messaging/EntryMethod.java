package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.run.Shared;
import dev.chareot.runtime.internal.serialization.Sizer;
import dev.chareot.runtime.internal.simulation.Inspector;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One entry method: how to size its arguments and how to call it. */
public final class EntryMethod implements Shared {
  /** The modelled cost of naming a message's chare and method. */
  private static final int HEADER_BYTES = 16;

  private final Method method;
  private final int fixedBytes;
  private final int[] objectParameters;
  private final int[] callbackParameters;

  EntryMethod(Method method) {
    method.setAccessible(true);
    Class<?>[] types = method.getParameterTypes();
    this.method = method;
    this.fixedBytes = HEADER_BYTES + Arrays.stream(types).mapToInt(Sizer::primitiveBytes).sum();
    this.objectParameters = where(types, type -> !type.isPrimitive());
    this.callbackParameters = where(types, Callback.class::equals);
  }

  private static int[] where(Class<?>[] types, Predicate<Class<?>> test) {
    return IntStream.range(0, types.length).filter(i -> test.test(types[i])).toArray();
  }

  /** Packs a call. Lambdas among the arguments are replaced by the calls that they make. */
  Invocation bind(Run run, @Nullable Object[] arguments, long priority) {
    for (int parameter : callbackParameters) {
      if (arguments[parameter] instanceof Callback<?> callback) {
        arguments[parameter] = Callbacks.resolve(callback);
      }
    }
    long bytes = fixedBytes;
    for (int parameter : objectParameters) {
      bytes += Sizer.bytesOf(arguments[parameter]);
    }
    Inspector inspector = run.inspector();
    byte[] sealed = inspector == null ? null : inspector.seal(arguments);
    return new Invocation(this, arguments, bytes, priority, sealed);
  }

  public void invoke(Chare chare, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    method.invoke(chare, arguments);
  }

  public String name() {
    return method.getName();
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
