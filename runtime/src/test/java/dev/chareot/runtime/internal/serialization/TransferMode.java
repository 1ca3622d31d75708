package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.storage.version1.Version1Reader;
import java.util.function.Consumer;

/** The ways in which a value gets from one place to another. */
enum TransferMode {
  WIRE,
  STORAGE,
  COPY,
  SIMULATED;

  static SerializerRegistry newTypes() {
    return new SerializerRegistry(TransferMode.class);
  }

  static PortableCodec storage(SerializerRegistry types) {
    return PortableCodec.forStorage(types, new Version1Reader(types, null)::readAll);
  }

  <T> T take(T value) {
    return take(value, types -> {});
  }

  /** Each end has types of its own, as each JVM has. */
  @SuppressWarnings("unchecked")
  <T> T take(T value, Consumer<SerializerRegistry> setup) {
    SerializerRegistry here = newTypes();
    SerializerRegistry there = newTypes();
    setup.accept(here);
    setup.accept(there);
    return (T)
        switch (this) {
          case WIRE ->
              PortableCodec.forWire(there)
                  .read(PortableCodec.forWire(here).write(value), Object.class);
          case STORAGE -> storage(there).read(storage(here).write(value), Object.class);
          case COPY -> new DeepCopier(here, chare -> false).copy(value);
          case SIMULATED -> new RoundTripCodec(here).of(value);
        };
  }
}
