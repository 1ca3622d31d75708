package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.internal.serialization.graph.GraphReader;
import dev.chareot.runtime.internal.serialization.graph.GraphWriter;
import dev.chareot.runtime.internal.serialization.graph.WritePolicy;
import org.jspecify.annotations.Nullable;

/**
 * Copies a graph inside this JVM, by serializing and deserializing it. Objects that the policy
 * attaches are shared by the original and the copy. One thread at a time may use it.
 */
final class InJvmCodec {
  private static final int FIRST_BUFFER_BYTES = 256;
  private static final int MAX_KEPT_BUFFER_BYTES = 1 << 20;

  private final GraphWriter writer;
  private final GraphReader reader =
      new GraphReader(
          description -> {
            throw new IllegalStateException("classes are attached, not described");
          });
  private final Output output = new Output(FIRST_BUFFER_BYTES, -1);

  InJvmCodec(WritePolicy policy) {
    this.writer = new GraphWriter(policy);
  }

  @Nullable Object copy(@Nullable Object value) {
    try {
      writer.write(value, output);
      Input input = new Input(output.getBuffer(), 0, output.position());
      return reader.readAll(input, writer.attachments()).get(0);
    } finally {
      reset();
    }
  }

  /** The bytes of a value, which are the same for as long as it does not change. */
  byte[] bytesOf(@Nullable Object value) {
    try {
      writer.write(value, output);
      return output.toBytes();
    } finally {
      reset();
    }
  }

  private void reset() {
    writer.reset();
    output.reset();
    if (output.getBuffer().length > MAX_KEPT_BUFFER_BYTES) {
      output.setBuffer(new byte[FIRST_BUFFER_BYTES], -1);
    }
  }
}
