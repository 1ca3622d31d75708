package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.serialization.PortableCodec;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serializes a worker's items, one section at a time. */
final class ShardWriter {
  /**
   * A shard is written and read in sections of about this size. The items of one share its table of
   * classes.
   */
  private static final int SECTION_BYTES = 1 << 20;

  private final PortableCodec codec;
  private final Supplier<Iterator<Object>> source;
  private @Nullable Iterator<Object> items;

  ShardWriter(PortableCodec codec, Supplier<Iterator<Object>> source) {
    this.codec = codec;
    this.source = source;
  }

  /**
   * Returns null after the last section.
   *
   * @throws AbortException if the worker's state cannot be saved
   */
  byte @Nullable [] nextSection() {
    if (items == null) {
      items = source.get();
    }
    if (!items.hasNext()) {
      return null;
    }
    codec.begin(0);
    for (int bytes = 0; bytes < SECTION_BYTES && items.hasNext(); ) {
      bytes = codec.append(items.next());
    }
    return codec.finish();
  }
}
