package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.internal.model.ChareReference;
import dev.chareot.runtime.internal.model.SharedHandle;
import dev.chareot.runtime.internal.serialization.graph.GraphWriter;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import dev.chareot.runtime.internal.serialization.graph.WritePolicy;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Serializes and deserializes a value inside one JVM, so that the simulator shows what a move to
 * another JVM would do to it. One thread owns it.
 */
public final class RoundTripCodec {
  private final SerializerRegistry types;

  public RoundTripCodec(SerializerRegistry types) {
    this.types = types;
  }

  /**
   * The value as another JVM would receive it.
   *
   * @throws UnmovableException if it cannot be serialized
   */
  public @Nullable Object of(@Nullable Object value) {
    return new InJvmCodec(new Policy(false, part -> false)).copy(value);
  }

  /** As {@link #of}, but parts that cannot be serialized are shared with the original. */
  public @Nullable Object ofWhatCanMove(@Nullable Object value) {
    return new InJvmCodec(new Policy(true, part -> false)).copy(value);
  }

  /** Bytes that are the same for as long as the value does not change. */
  public byte[] fingerprint(@Nullable Object value) {
    return new InJvmCodec(new Policy(true, part -> false)).bytesOf(value);
  }

  /** The outermost objects in a value whose classes the program has marked {@link NoCopy}. */
  public List<Object> markedPartsOf(@Nullable Object value) {
    List<Object> parts = new ArrayList<>();
    Predicate<Object> collect =
        part ->
            DeepCopier.isPrimitiveArray(part.getClass())
                || (ImmutabilityAnalyzer.isMarked(part.getClass())
                    && (SerializedFields.isRuntimes(part.getClass())
                        || part instanceof ChareReference
                        || parts.add(part)));
    new InJvmCodec(new Policy(true, collect)).bytesOf(value);
    return parts;
  }

  private final class Policy implements WritePolicy {
    private final boolean lenient;
    private final Predicate<Object> skipped;

    Policy(boolean lenient, Predicate<Object> skipped) {
      this.lenient = lenient;
      this.skipped = skipped;
    }

    @Override
    public TypeSerializer serializerOf(Class<?> type) {
      return types.serializerOf(type);
    }

    /** Handles and classes are shared, since both ends are in this JVM. */
    @Override
    public boolean attaches(Object value, GraphWriter writer) {
      return value instanceof SharedHandle || value instanceof Class || skipped.test(value);
    }

    @Override
    public void refuse(Object value, String what, GraphWriter writer) {
      if (!lenient) {
        WritePolicy.super.refuse(value, what, writer);
      }
    }
  }
}
