package dev.chareot.runtime.internal.callbacks;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What is known of a local variable, or of an entry on the operand stack.
 *
 * @param size the slots that it takes
 * @param path where a {@link Kind#REACHABLE} one is; null for the callback itself
 */
record Operand(Kind kind, int size, @Nullable FieldPath path) implements Value {
  enum Kind {
    /** The callback's value, boxed or not. */
    VALUE,
    /** The value after some branches, and something else after others. */
    MAYBE_VALUE,
    /** The callback, or something that its fields lead to. */
    REACHABLE,
    /** A proxy that the runtime has just returned. */
    PROXY,
    /** An object that the callback has made, and so may change. */
    NEW,
    /** A read-only value, a static final array, or a part of either. None changes. */
    CONSTANT,
    OTHER
  }

  static Operand of(Kind kind, Type type) {
    return new Operand(kind, type.getSize(), null);
  }

  static Operand at(FieldPath path) {
    return new Operand(Kind.REACHABLE, Type.getType(path.field().getType()).getSize(), path);
  }

  /** Returns this operand after boxing or unboxing. */
  Operand as(Type type) {
    return new Operand(kind, type.getSize(), path);
  }

  boolean is(Kind other) {
    return kind == other;
  }

  /** Whether no other code can change it. */
  boolean isStable() {
    return kind == Kind.NEW || kind == Kind.CONSTANT;
  }

  /** The kind of its fields and elements. */
  Kind partKind() {
    return kind == Kind.CONSTANT ? Kind.CONSTANT : Kind.OTHER;
  }

  boolean mayBeValue() {
    return kind == Kind.VALUE || kind == Kind.MAYBE_VALUE;
  }

  @Override
  public int getSize() {
    return size;
  }
}
