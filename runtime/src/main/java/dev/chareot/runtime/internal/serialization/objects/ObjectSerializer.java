package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serializes an object by its fields, with no constructor. A class that extends one of the JDK's
 * containers has that container's contents too.
 */
public final class ObjectSerializer extends TypeSerializer {
  private static final String PART_SEPARATOR = "|";
  private static final int FIRST_HOOKED_PART = 3;

  private final @Nullable TypeSerializer container;
  private final FieldSet jdkFields;
  private final FieldSet ownFields;
  private final List<HookedFields> hooked;
  private final SerializationHooks hooks;
  private final Map<Object, String> constants;
  private final @Nullable NonSerializableBase base;

  /**
   * What a class inherits from the JDK.
   *
   * @param container the serializer of the container that it extends, if any
   * @param fields the JDK's fields below that container
   */
  public record JdkPart(@Nullable TypeSerializer container, List<Field> fields) {}

  private ObjectSerializer(
      Class<?> type,
      @Nullable TypeSerializer container,
      FieldSet jdkFields,
      FieldSet ownFields,
      List<HookedFields> hooked,
      boolean usesTags) {
    super(type, Kind.LINKABLE);
    this.container = container;
    this.jdkFields = jdkFields;
    this.ownFields = ownFields;
    this.hooked = hooked;
    this.hooks = SerializationHooks.of(type);
    this.constants =
        SerializationHooks.choosesItsForm(type) || hooks.resolves()
            ? Map.of()
            : StaticConstantReference.namesIn(type, usesTags);
    this.base = hooked.isEmpty() ? null : NonSerializableBase.of(type);
  }

  /** The predicate picks the fields that are written, among those of classes without hooks. */
  public static ObjectSerializer of(Class<?> type, JdkPart inherited, Predicate<Field> written) {
    List<Field> plain = new ArrayList<>();
    List<HookedFields> hooked = new ArrayList<>();
    for (Class<?> layer : SerializedFields.ownClassesOf(type)) {
      Stream<Field> fields = Stream.of(layer.getDeclaredFields());
      if (SerializationHooks.hasStreamHooks(layer)) {
        hooked.add(new HookedFields(layer, fields.filter(SerializedFields::moves).toList()));
      } else {
        fields
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .filter(written)
            .forEach(plain::add);
      }
    }
    return new ObjectSerializer(
        type,
        inherited.container(),
        new FieldSet(type, inherited.fields(), true),
        new FieldSet(type, plain, false),
        hooked,
        false);
  }

  @Override
  public @Nullable Object replace(Object value) {
    String constant = constants.isEmpty() ? null : constants.get(value);
    return constant == null ? hooks.replace(value) : StaticConstantReference.of(constant, value);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    if (value instanceof Throwable thrown) {
      fillLazyFields(thrown);
    }
    jdkFields.write(value, out);
    ownFields.write(value, out);
    for (int layer = 0; layer < hooked.size(); layer++) {
      hooked.get(layer).write(value, out);
    }
    if (container != null) {
      // A plain container with the same state calls none of the methods that the class overrides.
      Object plain = container.allocate(0);
      FieldAccessor.copyFields(container.type(), value, plain);
      container.write(plain, out);
    }
  }

  /** The JVM works these out on demand, from a record of the stack that cannot leave it. */
  private static void fillLazyFields(Throwable thrown) {
    Object unusedTrace = thrown.getStackTrace();
    Object unusedMessage = thrown instanceof NullPointerException ? thrown.getMessage() : null;
  }

  @Override
  public @Nullable Object read(ObjectSource in) {
    Object object = allocate(0);
    CycleCompletion completion = link(object, in);
    if (completion == null) {
      return object;
    }
    completion.rehash();
    return completion.finish(object);
  }

  @Override
  public Object allocate(int references) {
    return base == null ? super.allocate(references) : base.allocate();
  }

  @Override
  public @Nullable CycleCompletion link(Object empty, ObjectSource in) {
    if (container != null || !hooked.isEmpty() || hooks.resolves() || ownFields.hasChanged()) {
      return linkWithCompletion(empty, in);
    }
    jdkFields.read(empty, in);
    ownFields.read(empty, in);
    return null;
  }

  private CycleCompletion linkWithCompletion(Object empty, ObjectSource in) {
    List<Runnable> readers = new ArrayList<>();
    Runnable allReaders = () -> readers.forEach(Runnable::run);
    Runnable streamHooks = base == null ? allReaders : base.around(empty, allReaders);
    jdkFields.read(empty, in);
    Runnable upgrade = ownFields.readOrDefer(empty, in);
    hooked.forEach(layer -> readers.add(layer.read(empty, in)));
    CycleCompletion contents = container == null ? null : container.link(empty, in);
    return new CycleCompletion() {
      @Override
      public boolean rehash() {
        return contents != null && contents.rehash();
      }

      @Override
      public @Nullable Object finish(Object object) {
        upgrade.run();
        streamHooks.run();
        return hooks.resolve(object);
      }
    };
  }

  /** The fields of the runtime's and the JDK's classes mean nothing to a user, and are left out. */
  @Override
  public String label(Object value, Object reference) {
    Optional<String> field =
        Stream.concat(Stream.of(ownFields), hooked.stream().map(HookedFields::fields))
            .flatMap(fields -> fields.fieldHolding(value, reference).stream())
            .findFirst();
    if (field.isEmpty()) {
      return container == null ? "" : "[]";
    }
    return SerializedFields.isRuntimes(type()) ? "" : "." + field.get();
  }

  @Override
  public TypeSerializer forStorage() {
    StableNames.requireNumbered(type(), SerializedFields.of(type()));
    List<HookedFields> layers = hooked.stream().map(HookedFields::forStorage).toList();
    return new ObjectSerializer(type(), container, jdkFields, ownFields.forStorage(), layers, true);
  }

  @Override
  public String schema() {
    return Stream.concat(
            Stream.of(containerName(), jdkFields.schema(), ownFields.schema()),
            hooked.stream().map(layer -> layer.fields().schema()))
        .collect(Collectors.joining(PART_SEPARATOR));
  }

  @Override
  public TypeSerializer reading(String storedSchema) {
    String[] parts = storedSchema.split(Pattern.quote(PART_SEPARATOR), -1);
    if (parts.length != FIRST_HOOKED_PART + hooked.size() || !parts[0].equals(containerName())) {
      return super.reading(storedSchema);
    }
    List<HookedFields> layers =
        IntStream.range(0, hooked.size())
            .mapToObj(layer -> hooked.get(layer).reading(parts[FIRST_HOOKED_PART + layer]))
            .toList();
    return new ObjectSerializer(
        type(), container, jdkFields.reading(parts[1]), ownFields.reading(parts[2]), layers, false);
  }

  private String containerName() {
    return container == null ? "" : container.type().getName();
  }
}
