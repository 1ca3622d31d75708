package dev.chareot.cli.internal.cluster;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Handles signals that would otherwise end the JVM, until it is closed.
 *
 * <p>A shutdown hook would not do, since the JVM ignores a second signal while hooks run. The JDK
 * keeps {@code sun.misc.Signal} for this purpose, but javac always warns of it, so it is reached by
 * reflection.
 */
public final class SignalHandlers implements AutoCloseable {
  public static final String CTRL_C = "INT";
  public static final String TERMINATE = "TERM";

  /** A shell reports this plus the signal's number for a process that a signal ended. */
  private static final int SIGNAL_STATUS = 128;

  private static final Map<String, Integer> NUMBERS = Map.of(CTRL_C, 2, TERMINATE, 15);

  private final Map<String, Object> previousHandlers = new HashMap<>();

  /** Calls {@code handled} for each such signal, and ends the JVM if it returns false. */
  public SignalHandlers handle(String name, BooleanSupplier handled) {
    int status = SIGNAL_STATUS + NUMBERS.getOrDefault(name, 0);
    previousHandlers.put(
        name,
        install(
            name,
            handler(
                signal -> {
                  if (!handled.getAsBoolean()) {
                    System.exit(status);
                  }
                })));
    return this;
  }

  @Override
  public void close() {
    previousHandlers.forEach(SignalHandlers::install);
  }

  private static Object handler(Consumer<Object> action) {
    try {
      MethodType type = MethodType.methodType(void.class, Object.class);
      MethodHandle accept = MethodHandles.lookup().findVirtual(Consumer.class, "accept", type);
      return MethodHandleProxies.asInterfaceInstance(handlerType(), accept.bindTo(action));
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException("this JVM cannot handle signals", missing);
    }
  }

  private static Object install(String name, Object handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      return signal
          .getMethod("handle", signal, handlerType())
          .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException("this JVM cannot handle signals", missing);
    }
  }

  private static Class<?> handlerType() throws ClassNotFoundException {
    return Class.forName("sun.misc.SignalHandler");
  }
}
