package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.serialization.Sizer;
import java.lang.reflect.Method;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Writes the subclass of {@link Invocation} for one entry method, with a field for each argument.
 */
final class InvocationGenerator {
  static final Type BASE = Type.getType(Invocation.class);

  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type CALLBACK = Type.getType(Callback.class);
  private static final Type[] NONE = {};

  private final ClassBuilder builder;
  private final Type[] parameters;

  private InvocationGenerator(String name, Method method) {
    this.builder = new ClassBuilder(name, BASE);
    this.parameters = Type.getArgumentTypes(method);
  }

  static ClassBuilder generate(String name, Class<?> entries, Method method) {
    InvocationGenerator generator = new InvocationGenerator(name, method);
    ClassBuilder builder = generator.builder;
    builder.method(
        ClassBuilder.CONSTRUCTOR, Type.VOID_TYPE, generator.parameters, generator::construct);
    builder.method(
        "invoke",
        Type.VOID_TYPE,
        new Type[] {OBJECT},
        code -> generator.invoke(code, Type.getType(entries), method.getName()));
    builder.method("arguments", Type.getType(Object[].class), NONE, generator::box);
    builder.method("objectBytes", Type.LONG_TYPE, NONE, generator::size);
    return builder;
  }

  private void construct(GeneratorAdapter code) {
    code.loadThis();
    code.invokeConstructor(BASE, ClassBuilder.constructor());
    for (int i = 0; i < parameters.length; i++) {
      builder.field(fieldName(i), parameters[i]);
      code.loadThis();
      code.loadArg(i);
      if (parameters[i].equals(CALLBACK)) {
        code.invokeStatic(BASE, ClassBuilder.signature("travelling", CALLBACK, CALLBACK));
      }
      code.putField(builder.type(), fieldName(i), parameters[i]);
    }
  }

  private void invoke(GeneratorAdapter code, Type entries, String method) {
    code.loadArg(0);
    code.checkCast(entries);
    for (int i = 0; i < parameters.length; i++) {
      load(code, i);
    }
    code.invokeInterface(entries, ClassBuilder.signature(method, Type.VOID_TYPE, parameters));
  }

  private void box(GeneratorAdapter code) {
    code.push(parameters.length);
    code.newArray(OBJECT);
    for (int i = 0; i < parameters.length; i++) {
      code.dup();
      code.push(i);
      load(code, i);
      code.valueOf(parameters[i]);
      code.arrayStore(OBJECT);
    }
  }

  private void size(GeneratorAdapter code) {
    code.push(0L);
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].getSort() == Type.OBJECT || parameters[i].getSort() == Type.ARRAY) {
        load(code, i);
        code.invokeStatic(
            Type.getType(Sizer.class), ClassBuilder.signature("bytesOf", Type.LONG_TYPE, OBJECT));
        code.math(GeneratorAdapter.ADD, Type.LONG_TYPE);
      }
    }
  }

  private void load(GeneratorAdapter code, int parameter) {
    code.loadThis();
    code.getField(builder.type(), fieldName(parameter), parameters[parameter]);
  }

  private static String fieldName(int parameter) {
    return "argument" + parameter;
  }
}
