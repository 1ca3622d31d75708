package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.Primitive;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;
import java.util.function.Function;

/** Writes a class by its name. Reading one does not initialise it. */
public final class ClassSerializer extends Serializer {
  private final Function<String, Class<?>> load;

  /** The function gives the class of this name, or refuses it. */
  public ClassSerializer(Function<String, Class<?>> load) {
    super(Class.class, Kind.LEAF);
    this.load = load;
  }

  @Override
  public Object replace(Object value) {
    if (((Class<?>) value).isHidden()) {
      throw new Unmovable("the class of a lambda");
    }
    return value;
  }

  @Override
  public void write(Object value, Sink out) {
    out.bytes().writeString(((Class<?>) value).getName());
  }

  @Override
  public Object read(Source in) {
    String name = in.readText();
    Primitive primitive = Primitive.named(name);
    if (primitive != null) {
      return primitive.type();
    }
    return name.equals(void.class.getName()) ? void.class : load.apply(name);
  }
}
