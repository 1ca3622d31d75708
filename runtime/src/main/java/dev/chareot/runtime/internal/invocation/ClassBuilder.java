package dev.chareot.runtime.internal.invocation;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** A class being written with ASM, whose methods have no branches. */
final class ClassBuilder {
  static final String CONSTRUCTOR = "<init>";

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final Type type;

  ClassBuilder(String name, Type base, String... interfaces) {
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
    writer.visit(Opcodes.V17, access, name, null, base.getInternalName(), interfaces);
    this.type = Type.getObjectType(name);
  }

  static Method signature(String name, Type result, Type... parameters) {
    return new Method(name, result, parameters);
  }

  static Method constructor(Type... parameters) {
    return signature(CONSTRUCTOR, Type.VOID_TYPE, parameters);
  }

  Type type() {
    return type;
  }

  void field(String name, Type fieldType) {
    writer.visitField(Opcodes.ACC_PRIVATE, name, fieldType.getDescriptor(), null, null).visitEnd();
  }

  /** Adds a public method, which returns what its body leaves on the stack. */
  void method(String name, Type result, Type[] parameters, Consumer<GeneratorAdapter> body) {
    GeneratorAdapter code =
        new GeneratorAdapter(
            Opcodes.ACC_PUBLIC, signature(name, result, parameters), null, null, writer);
    body.accept(code);
    code.returnValue();
    code.endMethod();
  }

  /** Writes {@code new ThisClass(...)} with the arguments of the method being written. */
  void newFromArguments(GeneratorAdapter code) {
    code.newInstance(type);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(type, constructor(code.getArgumentTypes()));
  }

  byte[] toBytes() {
    writer.visitEnd();
    return writer.toByteArray();
  }
}
