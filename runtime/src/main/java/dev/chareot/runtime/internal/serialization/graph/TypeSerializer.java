package dev.chareot.runtime.internal.serialization.graph;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.chareot.runtime.internal.model.UnreadableException;
import org.jspecify.annotations.Nullable;

/** Writes and reads single objects of one class. It never visits what they refer to. */
public abstract class TypeSerializer {
  /** Whether a class's objects can refer to others, and whether they can be part of a cycle. */
  public enum Kind {
    /** Refers to nothing, and has no identity worth keeping. */
    SCALAR,
    /** Refers to nothing. */
    LEAF,
    /** Can be made only from finished objects, so it is refused in a cycle. */
    ACYCLIC,
    /** Can be allocated empty and linked later, so it may be in a cycle. */
    LINKABLE
  }

  private final Class<?> type;
  private final Kind kind;

  /** The type is the one that streams name, which may stand for its subclasses. */
  protected TypeSerializer(Class<?> type, Kind kind) {
    this.type = type;
    this.kind = kind;
  }

  public final Class<?> type() {
    return type;
  }

  public final Kind kind() {
    return kind;
  }

  /** What to write in place of a value, which is usually the value itself. */
  public @Nullable Object replace(Object value) {
    return value;
  }

  public abstract void write(Object value, ObjectSink out);

  /** Makes an object whose references are all finished. */
  public abstract @Nullable Object read(ObjectSource in);

  /** An empty object, for the others of its cycle to refer to. It will have so many references. */
  public Object allocate(int references) {
    return JvmInternals.allocate(type);
  }

  /** As {@link #allocate(int)}, where the object's own bytes say which class it has. */
  public Object allocate(int references, Input bytes) {
    return allocate(references);
  }

  /**
   * Fills in an empty object, or the inherited part of a subclass's. What it refers to may still be
   * empty.
   *
   * @return the work that needs those objects finished, if there is any
   */
  public @Nullable CycleCompletion link(Object empty, ObjectSource in) {
    adopt(requireNonNull(read(in)), empty);
    return null;
  }

  /** Gives an empty object the state of one that has been built through its public methods. */
  protected final void adopt(Object built, Object empty) {
    FieldAccessor.copyFields(type, built, empty);
  }

  /** The step of a path from a value to one of its references, such as {@code .next}. */
  public String label(Object value, Object reference) {
    return "[]";
  }

  /** The serializer for checkpoints and digests, in which members go by their numbers. */
  public TypeSerializer forStorage() {
    return this;
  }

  /** Describes what is written, so that a reader can tell whether the class has changed. */
  public String schema() {
    return "";
  }

  /** A serializer that reads what was written under another schema. */
  public TypeSerializer reading(String storedSchema) {
    throw new UnreadableException(type.getName() + " was saved in another form than it has now");
  }
}
