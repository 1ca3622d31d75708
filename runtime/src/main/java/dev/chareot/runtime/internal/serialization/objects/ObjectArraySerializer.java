package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Serializes an array of references. */
public final class ObjectArraySerializer extends Serializer {
  private final Class<?> component;

  public ObjectArraySerializer(Class<?> type) {
    super(type, Kind.LINKABLE);
    this.component = type.getComponentType();
  }

  @Override
  public void write(Object value, Sink out) {
    for (Object element : (Object[]) value) {
      out.reference(element);
    }
  }

  @Override
  public Object allocate(int references) {
    return Array.newInstance(component, references);
  }

  @Override
  public Object read(Source in) {
    Object array = allocate(in.referencesLeft());
    link(array, in);
    return array;
  }

  @Override
  public @Nullable CycleCompletion link(Object empty, Source in) {
    @Nullable Object[] array = (Object[]) empty;
    for (int index = 0; index < array.length; index++) {
      array[index] = in.reference();
    }
    return null;
  }
}
