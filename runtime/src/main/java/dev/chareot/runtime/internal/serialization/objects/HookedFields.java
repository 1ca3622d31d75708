package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of one class in a hierarchy that has {@code writeObject} or {@code readObject}. */
record HookedFields(
    Class<?> layer, FieldSet fields, @Nullable Method writeObject, @Nullable Method readObject) {
  private static final int NO_FIELDS = 0;
  private static final int DEFAULT_FIELDS = 1;
  private static final int PUT_FIELDS = 2;

  HookedFields(Class<?> layer, List<Field> fields) {
    this(
        layer,
        new FieldSet(layer, fields, false),
        SerializationHooks.writeObject(layer),
        SerializationHooks.readObject(layer));
  }

  HookedFields forStorage() {
    return new HookedFields(layer, fields.forStorage(), writeObject, readObject);
  }

  HookedFields reading(String schema) {
    return new HookedFields(layer, fields.reading(schema), writeObject, readObject);
  }

  void write(Object value, ObjectSink out) {
    HookOutputStream stream =
        HookOutputStream.open(
            () -> {
              out.writeCount(DEFAULT_FIELDS);
              fields.write(value, out);
            },
            put -> {
              out.writeCount(PUT_FIELDS);
              writeNamed(put, out);
            });
    if (writeObject == null) {
      stream.defaultWriteObject();
    } else {
      JvmInternals.call(writeObject, value, stream);
    }
    if (!stream.hasWrittenFields()) {
      out.writeCount(NO_FIELDS);
    }
    stream.writeTo(out);
  }

  private static void writeNamed(Map<String, @Nullable Object> values, ObjectSink out) {
    out.writeCount(values.size());
    values.forEach(
        (name, value) -> {
          out.bytes().writeString(name);
          out.reference(value);
        });
  }

  /** Sets the fields that were written by default, and returns the call of {@code readObject}. */
  Runnable read(Object object, ObjectSource in) {
    int form = in.readCount();
    Map<String, @Nullable Object> put = new HashMap<>();
    Runnable upgrade = form == DEFAULT_FIELDS ? fields.readOrDefer(object, in) : () -> {};
    for (int left = form == PUT_FIELDS ? in.readLength(1) : 0; left > 0; left--) {
      put.put(in.readText(), in.reference());
    }
    HookInputStream stream = HookInputStream.open(in);
    stream.offerFields(
        () -> fields.assignKnown(object, put),
        () -> new NamedFieldValues(layer, form == DEFAULT_FIELDS ? fields.valuesOf(object) : put));
    return () -> {
      upgrade.run();
      if (readObject == null) {
        stream.defaultReadObject();
      } else {
        JvmInternals.call(readObject, object, stream);
      }
      stream.validate();
    };
  }
}
