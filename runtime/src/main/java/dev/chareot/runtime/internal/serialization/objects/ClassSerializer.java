package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.PrimitiveType;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Writes a class by its name. Reading one does not initialise it. */
public final class ClassSerializer extends TypeSerializer {
  private final Function<String, Class<?>> load;

  private final Function<Class<?>, String> storedName;
  private final Predicate<Class<?>> nameable;

  /**
   * The functions give the class of a name and the name that a checkpoint holds for a class, and
   * the predicate says whether a stream may hold a class.
   */
  public ClassSerializer(
      Function<String, Class<?>> load,
      Function<Class<?>, String> storedName,
      Predicate<Class<?>> nameable) {
    super(Class.class, Kind.LEAF);
    this.load = load;
    this.storedName = storedName;
    this.nameable = nameable;
  }

  @Override
  public Object replace(Object value) {
    if (((Class<?>) value).isHidden()) {
      throw new UnmovableException("the class of a lambda");
    }
    if (!nameable.test((Class<?>) value)) {
      throw new UnmovableException(
          "the class " + ((Class<?>) value).getTypeName() + ", whose objects cannot move");
    }
    return value;
  }

  @Override
  public void write(Object value, ObjectSink out) {
    Class<?> type = (Class<?>) value;
    out.bytes().writeString(out.isStored() ? storedName.apply(type) : type.getName());
  }

  @Override
  public Object read(ObjectSource in) {
    String name = in.readText();
    PrimitiveType primitive = PrimitiveType.named(name);
    if (primitive != null) {
      return primitive.type();
    }
    if (name.equals(void.class.getName())) {
      return void.class;
    }
    Class<?> type = load.apply(name);
    UnreadableException.unless(
        nameable.test(type), "it names the class " + name + ", which cannot move");
    return type;
  }
}
