package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import java.util.HashMap;
import java.util.Map;

/** Writes classes by name, and reads only the names of classes that the program may move. */
final class ClassNames extends DefaultClassResolver {
  private final MovableTypes types;
  private final Map<String, Class<?>> admitted = new HashMap<>();

  ClassNames(MovableTypes types) {
    this.types = types;
  }

  /** The body of an enum constant is numbered by the compiler, so its enum is named instead. */
  @Override
  @SuppressWarnings("rawtypes") // Kryo's own signature.
  protected void writeName(Output output, Class type, Registration registration) {
    super.writeName(output, registration.getType(), registration);
  }

  @Override
  protected Class<?> getTypeByName(String name) {
    return admitted.computeIfAbsent(name, types::admit);
  }
}
