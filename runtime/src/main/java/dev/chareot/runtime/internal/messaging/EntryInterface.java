package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.run.Abort;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** An interface of entry methods, checked once. */
public final class EntryInterface {
  private final Class<?> type;
  private final EntryMethod[] methods;
  private final ChareProxy prototype;

  public EntryInterface(ChareCollection collection, Class<?> type) {
    if (!type.isInterface() || type.isSealed()) {
      throw new Abort(
          type.getName()
              + " is not an interface that a proxy can implement, so it cannot hold entry methods");
    }
    List<Method> entries = ProxyGenerator.entryMethods(type);
    entries.forEach(method -> requireVoid(method, type));
    this.type = type;
    this.methods = new EntryMethod[entries.size()];
    Arrays.setAll(methods, number -> new EntryMethod(collection, number, entries.get(number)));
    this.prototype = ProxyGenerator.prototypeFor(type);
  }

  private static void requireVoid(Method method, Class<?> type) {
    if (method.getReturnType() != void.class) {
      throw new Abort(
          "entry method %s.%s must return void; take a Callback to reply"
              .formatted(type.getSimpleName(), method.getName()));
    }
  }

  /** Visits the type of every parameter, with its path for a message. */
  public void forEachParameter(BiConsumer<Type, String> visitor) {
    for (EntryMethod method : methods) {
      Type[] parameters = method.reflected().getGenericParameterTypes();
      for (int parameter = 0; parameter < parameters.length; parameter++) {
        visitor.accept(parameters[parameter], method.pathOf(parameter));
      }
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
