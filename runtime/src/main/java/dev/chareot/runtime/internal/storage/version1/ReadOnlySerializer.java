package dev.chareot.runtime.internal.storage.version1;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.function.BiFunction;

/** A Kryo serializer that only reads. */
final class ReadOnlySerializer<T> extends Serializer<T> {
  private final BiFunction<Kryo, Input, T> reader;

  ReadOnlySerializer(BiFunction<Kryo, Input, T> reader) {
    this.reader = reader;
  }

  @Override
  public void write(Kryo kryo, Output output, T value) {
    throw new UnsupportedOperationException("format 1 is never written");
  }

  @Override
  public T read(Kryo kryo, Input input, Class<? extends T> type) {
    return reader.apply(kryo, input);
  }
}
