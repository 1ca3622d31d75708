package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.MovableTypes;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;

/** An interface of entry methods, checked once. */
public final class EntryInterface {
  private final Class<?> type;
  private final EntryMethod[] methods;
  private final ChareProxy prototype;

  public EntryInterface(ChareCollection collection, Class<?> type, MovableTypes types) {
    if (!type.isInterface() || type.isSealed()) {
      throw new Abort(
          type.getName()
              + " is not an interface that a proxy can implement, so it cannot hold entry methods");
    }
    List<Method> entries = ProxyGenerator.entryMethods(type);
    entries.forEach(method -> check(method, type.getSimpleName() + "." + method.getName(), types));
    this.type = type;
    this.methods = new EntryMethod[entries.size()];
    Arrays.setAll(methods, number -> new EntryMethod(collection, number, entries.get(number)));
    this.prototype = ProxyGenerator.prototypeFor(type);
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

  /** A proxy for nobody, which makes the others. */
  ChareProxy prototype() {
    return prototype;
  }

  public EntryMethod method(int number) {
    return methods[number];
  }

  /** The method that a checkpoint names. */
  public EntryMethod method(String signature) {
    return Arrays.stream(methods)
        .filter(method -> method.signature().equals(signature))
        .findFirst()
        .orElseThrow(() -> new Abort(type.getName() + " has no entry method " + signature));
  }
}
