package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.MovableTypes;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An interface of entry methods, checked once. */
public final class EntryInterface {
  private final Class<?> type;
  private final Class<?>[] proxyInterfaces;
  private final Map<Method, EntryMethod> methods = new ConcurrentHashMap<>();

  public EntryInterface(Class<?> type, MovableTypes types) {
    if (!type.isInterface()) {
      throw new Abort(type.getName() + " is not an interface, so it cannot hold entry methods");
    }
    for (Method method : type.getMethods()) {
      if (!Modifier.isStatic(method.getModifiers())) {
        check(method, type.getSimpleName() + "." + method.getName(), types);
      }
    }
    this.type = type;
    this.proxyInterfaces = new Class<?>[] {type};
  }

  private static void check(Method method, String name, MovableTypes types) {
    if (method.getReturnType() != void.class) {
      throw new Abort("entry method " + name + " must return void; take a Callback to reply");
    }
    Type[] parameters = method.getGenericParameterTypes();
    for (int i = 0; i < parameters.length; i++) {
      types.require(parameters[i], name + "(parameter " + (i + 1) + ")");
    }
  }

  public Class<?> type() {
    return type;
  }

  Object newProxy(InvocationHandler handler) {
    return Proxy.newProxyInstance(type.getClassLoader(), proxyInterfaces, handler);
  }

  /** Keyed by the proxy class's own {@code Method} objects, so that a look-up compares identity. */
  EntryMethod entry(Method method) {
    EntryMethod known = methods.get(method);
    return known != null ? known : methods.computeIfAbsent(method, EntryMethod::new);
  }
}
