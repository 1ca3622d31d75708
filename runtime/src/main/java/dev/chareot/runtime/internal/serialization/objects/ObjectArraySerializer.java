package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Serializes an array of references. */
public final class ObjectArraySerializer extends TypeSerializer {
  private final Class<?> component;

  public ObjectArraySerializer(Class<?> type) {
    super(type, Kind.LINKABLE);
    this.component = type.getComponentType();
  }

  @Override
  public void write(Object value, ObjectSink out) {
    for (Object element : (Object[]) value) {
      out.reference(element);
    }
  }

  @Override
  public Object allocate(int references) {
    return Array.newInstance(component, references);
  }

  @Override
  public Object read(ObjectSource in) {
    Object array = allocate(in.referencesLeft());
    link(array, in);
    return array;
  }

  @Override
  public @Nullable CycleCompletion link(Object empty, ObjectSource in) {
    @Nullable Object[] array = (Object[]) empty;
    for (int index = 0; index < array.length; index++) {
      array[index] = in.reference();
    }
    return null;
  }
}
