package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.EntryTable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** The entry methods of a collection's interface, which are checked and numbered once. */
public final class EntryInterface implements EntryTable {
  private final Class<?> type;
  private final CallScope scope;
  private final EntryMethod[] methods;
  private final ChareProxy prototype;

  public EntryInterface(ChareCollection collection, CallScope scope) {
    this.type = collection.entryType();
    this.scope = scope;
    if (!type.isInterface() || type.isSealed()) {
      throw new AbortException(
          type.getName()
              + " is not an interface that a proxy can implement, so it cannot hold entry methods");
    }
    List<Method> entries = ProxyGenerator.entryMethods(type);
    entries.forEach(method -> requireVoid(method, type));

    this.methods = new EntryMethod[entries.size()];
    Arrays.setAll(
        methods, number -> new EntryMethod(collection, scope, number, entries.get(number)));
    this.prototype = ProxyGenerator.prototypeFor(type);
  }

  private static void requireVoid(Method method, Class<?> type) {
    if (method.getReturnType() != void.class) {
      throw new AbortException(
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

  public static EntryInterface of(ChareCollection collection) {
    return (EntryInterface) collection.entryTable();
  }

  CallScope scope() {
    return scope;
  }

  /** Returns a proxy with no target, from which the real proxies are made without reflection. */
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
        .orElseThrow(
            () -> new AbortException(type.getName() + " has no entry method " + signature));
  }
}
