package dev.chareot.runtime.internal.callbacks;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A call in a callback's code.
 *
 * @param arguments with the receiver first, if there is one
 */
record CallSite(
    int opcode, Class<?> owner, String name, String descriptor, List<Operand> arguments) {
  boolean isStatic() {
    return opcode == Opcodes.INVOKESTATIC;
  }

  boolean isVirtual() {
    return opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
  }

  Operand receiver() {
    return arguments.get(0);
  }

  boolean takesValue() {
    return arguments.stream().anyMatch(Operand::mayBeValue);
  }

  Type result() {
    return Type.getReturnType(descriptor);
  }

  boolean isVoid() {
    return result().equals(Type.VOID_TYPE);
  }

  /** The declared type of each argument. */
  List<Type> types() {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
    if (!isStatic()) {
      types.add(0, Type.getType(owner));
    }
    return types;
  }

  @Override
  public String toString() {
    return name.equals("<init>")
        ? "new " + owner.getSimpleName()
        : owner.getSimpleName() + "." + name;
  }
}
