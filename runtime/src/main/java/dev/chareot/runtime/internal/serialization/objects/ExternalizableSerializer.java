package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.io.Externalizable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Serializes an {@link Externalizable}, whose contract includes a call of its plain constructor.
 */
public final class ExternalizableSerializer extends TypeSerializer {
  private final MethodHandle constructor;
  private final SerializationHooks hooks;

  public ExternalizableSerializer(Class<?> type) {
    super(type, Kind.LINKABLE);
    this.hooks = SerializationHooks.of(type);
    try {
      constructor = JvmInternals.lookup().findConstructor(type, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException missing) {
      throw new UnmovableException(
          "an Externalizable " + type.getName() + " with no plain constructor");
    }
  }

  @Override
  public @Nullable Object replace(Object value) {
    return hooks.replace(value);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    HookOutputStream stream = HookOutputStream.open();
    try {
      ((Externalizable) value).writeExternal(stream);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    stream.writeTo(out);
  }

  @Override
  public Object allocate(int references) {
    try {
      return constructor.invoke();
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  @Override
  public @Nullable Object read(ObjectSource in) {
    Object object = allocate(0);
    return link(object, in).finish(object);
  }

  @Override
  public CycleCompletion link(Object empty, ObjectSource in) {
    HookInputStream stream = HookInputStream.open(in);
    return new CycleCompletion() {
      @Override
      public @Nullable Object finish(Object object) {
        try {
          ((Externalizable) object).readExternal(stream);
        } catch (IOException | ClassNotFoundException failed) {
          throw JvmInternals.unchecked(failed);
        }
        return hooks.resolve(object);
      }
    };
  }

  @Override
  public String schema() {
    return "externalizable";
  }
}
