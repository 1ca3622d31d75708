package dev.chareot.runtime.internal.storage.version1;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.chareot.runtime.internal.invocation.ChareProxy;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.model.SharedHandle;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.NameTranslation;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.serialization.objects.EnumSerializer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Turns a section of format 1 into today's objects. */
public final class Version1Reader {
  /** Kryo recurses, and format 1 was never written deeper than this. */
  private static final int MAX_DEPTH = 1000;

  private final SerializerRegistry types;
  private final @Nullable BiFunction<Input, NameTranslation, SharedHandle> handles;
  private final KeyedContainerReader containers = new KeyedContainerReader();
  private final SummaryMigration summary = new SummaryMigration();
  private @Nullable Kryo kryo;

  /** The handles' serializer is null for reading a checkpoint's summary, which holds no handle. */
  public Version1Reader(
      SerializerRegistry types,
      @Nullable BiFunction<Input, NameTranslation, SharedHandle> handles) {
    this.types = types;
    this.handles = handles;
  }

  public List<@Nullable Object> readAll(byte[] bytes) {
    if (kryo == null) {
      kryo = newKryo();
    }
    Input input = new BoundedInput(bytes);
    List<@Nullable Object> values = new ArrayList<>();
    try {
      do {
        values.add(kryo.readClassAndObject(input));
      } while (input.position() < input.limit());
      containers.fillAll();
      return values;
    } catch (RuntimeException | StackOverflowError | LinkageError failed) {
      throw UnreadableException.because(failed);
    } finally {
      kryo.reset();
      containers.reset();
    }
  }

  private Kryo newKryo() {
    Kryo made = new GuardedKryo();
    made.setRegistrationRequired(false);
    made.setAutoReset(false);
    made.setMaxDepth(MAX_DEPTH);
    containers.addSerializersTo(made);
    Version1JdkTypes.addSerializersTo(made);
    // The format holds the numbers that these get, so their order must stay.
    made.register(ChareProxy.class, new ReadOnlySerializer<>(Version1Reader::readProxy));
    made.register(
        ClosureSerializer.Closure.class, new ReadOnlySerializer<>(Kryo::readClassAndObject));
    made.register(EnumSet.class);
    if (handles != null) {
      BiFunction<Input, NameTranslation, SharedHandle> known = handles;
      made.register(
          SharedHandle.class,
          new ReadOnlySerializer<>((ignored, input) -> known.apply(input, Version1Names.INSTANCE)));
    }
    made.setDefaultSerializer(new ByName());
    made.addDefaultSerializer(Record.class, new ByName());
    made.addDefaultSerializer(Enum.class, new ByName());
    return made;
  }

  private static ChareProxy readProxy(Kryo kryo, Input input) {
    return ChareProxy.of((ProxyTarget) kryo.readClassAndObject(input), input.readVarLong(false));
  }

  /**
   * A collection of nothing but nulls is stored as its length alone, so such lengths need a limit.
   */
  private static final class BoundedInput extends Input {
    private static final int MAX_UNSTORED_ELEMENTS = 1 << 22;

    private long unstored;

    BoundedInput(byte[] bytes) {
      super(bytes);
    }

    @Override
    public int readVarIntFlag(boolean optimizePositive) {
      int length = super.readVarIntFlag(optimizePositive);
      unstored += length - 1L > limit - position ? length : 0;
      UnreadableException.unless(
          unstored <= MAX_UNSTORED_ELEMENTS,
          "it has a collection that is far longer than its bytes");
      return length;
    }
  }

  private final class GuardedKryo extends Kryo {
    GuardedKryo() {
      super(new GuardedNames(), new MapReferenceResolver());
    }

    @Override
    public void reference(Object object) {
      super.reference(containers.referent(object));
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's own signature.
    public Serializer getDefaultSerializer(Class type) {
      Serializer<?> usual = super.getDefaultSerializer(type);
      return type.isArray() ? bounded(usual, type) : usual;
    }
  }

  /** Kryo allocates some kinds of array before it holds their length against the bytes left. */
  @SuppressWarnings("unchecked") // The serializer is this type's.
  private static <T> Serializer<T> bounded(Serializer<T> ofArray, Class<?> type) {
    Serializer<T> bounded =
        new ReadOnlySerializer<>(
            (kryo, input) -> {
              int start = input.position();
              input.validateArrayLength(input.readVarInt(true) - 1);
              input.setPosition(start);
              return ofArray.read(kryo, input, (Class<T>) type);
            });
    bounded.setAcceptsNull(ofArray.getAcceptsNull());
    return bounded;
  }

  private final class GuardedNames extends DefaultClassResolver {
    @Override
    protected Class<?> getTypeByName(String name) {
      Class<?> type = types.admit(Version1Names.INSTANCE.type(name));
      UnreadableException.unless(Version1JdkTypes.allows(type), "format 1 cannot hold a " + name);
      return type;
    }
  }

  /** Reads an object by the names of its fields, and an enum constant by its own. */
  private final class ByName extends SerializerFactory.BaseSerializerFactory<Serializer<?>> {
    @Override
    @SuppressWarnings("rawtypes") // Kryo's own signature.
    public Serializer<?> newSerializer(Kryo kryo, Class type) {
      if (!type.isEnum()) {
        return new ReadOnlySerializer<>(new NamedFieldsReader(type, summary)::read);
      }
      EnumSerializer constants = new EnumSerializer(type).forStorage();
      return new ReadOnlySerializer<>(
          (ignored, input) ->
              constants.constantNamed(Version1Names.INSTANCE.member(type, input.readString())));
    }
  }
}
