package dev.chareot.runtime.internal.serialization.graph;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** A primitive type, whose values are handled as the bits of a long. */
public enum PrimitiveType {
  BOOLEAN(boolean.class, Boolean.class, 1),
  BYTE(byte.class, Byte.class, Byte.BYTES),
  CHAR(char.class, Character.class, Character.BYTES),
  SHORT(short.class, Short.class, Short.BYTES),
  INT(int.class, Integer.class, Integer.BYTES),
  LONG(long.class, Long.class, Long.BYTES),
  FLOAT(float.class, Float.class, Float.BYTES),
  DOUBLE(double.class, Double.class, Double.BYTES);

  private final Class<?> type;
  private final Class<?> boxType;
  private final int bytes;

  PrimitiveType(Class<?> type, Class<?> boxType, int bytes) {
    this.type = type;
    this.boxType = boxType;
    this.bytes = bytes;
  }

  /** Null for a type that is not primitive. */
  public static @Nullable PrimitiveType of(Class<?> type) {
    return type.isPrimitive() ? named(type.getName()) : null;
  }

  /** The type that Java calls by this name, if it is primitive. */
  public static @Nullable PrimitiveType named(String name) {
    for (PrimitiveType primitive : values()) {
      if (primitive.type.getName().equals(name)) {
        return primitive;
      }
    }
    return null;
  }

  public static long bitsOf(Object boxed) {
    if (boxed instanceof Double value) {
      return Double.doubleToRawLongBits(value);
    }
    if (boxed instanceof Float value) {
      return Float.floatToRawIntBits(value);
    }
    if (boxed instanceof Boolean value) {
      return value ? 1 : 0;
    }
    return boxed instanceof Character value ? value : ((Number) boxed).longValue();
  }

  public Class<?> type() {
    return type;
  }

  public Class<?> boxType() {
    return boxType;
  }

  public int bytes() {
    return bytes;
  }

  public Object box(long bits) {
    return switch (this) {
      case BOOLEAN -> bits != 0;
      case BYTE -> (byte) bits;
      case CHAR -> (char) bits;
      case SHORT -> (short) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
    };
  }

  public void write(long bits, Output out) {
    switch (this) {
      case FLOAT -> out.writeInt((int) bits);
      case DOUBLE -> out.writeLong(bits);
      default -> out.writeVarLong(bits, false);
    }
  }

  public long read(Input in) {
    return switch (this) {
      case FLOAT -> in.readInt();
      case DOUBLE -> in.readLong();
      case BOOLEAN -> in.readVarLong(false) == 0 ? 0 : 1;
      default -> in.readVarLong(false);
    };
  }
}
