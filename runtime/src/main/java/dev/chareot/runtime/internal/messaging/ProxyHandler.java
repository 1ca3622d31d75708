package dev.chareot.runtime.internal.messaging;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Turns calls on a typed proxy into messages. */
public record ProxyHandler(Target target, long priority) implements InvocationHandler {
  private static final @Nullable Object[] NO_ARGUMENTS = {};

  /** A proxy, of the type that the target's handle was created with. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <P> P proxy(Target target) {
    return (P) new ProxyHandler(target, 0).newProxy();
  }

  @SuppressWarnings("unchecked") // The same target gives the same proxy class.
  public static <P> P withPriority(P proxy, long priority) {
    if (Proxy.isProxyClass(proxy.getClass())
        && Proxy.getInvocationHandler(proxy) instanceof ProxyHandler handler) {
      return (P) new ProxyHandler(handler.target, priority).newProxy();
    }
    throw new IllegalArgumentException(proxy.getClass().getName() + " is not a proxy for chares");
  }

  public Object newProxy() {
    return target.collection().entries().newProxy(this);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) {
    @Nullable Object[] arguments = given == null ? NO_ARGUMENTS : given;
    if (method.getDeclaringClass() == Object.class) {
      return objectMethod(method, arguments);
    }
    send(target.collection().entries().entry(method), arguments);
    return null;
  }

  void send(EntryMethod method, @Nullable Object[] arguments) {
    Caller caller = Caller.current();
    if (caller.capture() != null) {
      caller.capture().note(new BoundCall<>(this, method, arguments));
    } else {
      caller.post(target, method.bind(target.collection().run(), arguments, priority));
    }
  }

  private Object objectMethod(Method method, @Nullable Object[] arguments) {
    return switch (method.getName()) {
      case "hashCode" -> hashCode();
      case "equals" -> {
        Object other = arguments[0];
        yield other != null
            && Proxy.isProxyClass(other.getClass())
            && equals(Proxy.getInvocationHandler(other));
      }
      default -> target.toString();
    };
  }
}
