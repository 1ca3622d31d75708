package dev.chareot.runtime.internal.serialization.graph;

import com.esotericsoftware.kryo.io.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The output to which a {@link TypeSerializer} writes one object's primitives and references. */
public final class ObjectSink {
  /** The most slots of a hash table that a reader allocates for each byte of a stream. */
  static final int SLOTS_PER_BYTE = 8;

  static final int FREE_SLOTS = 16;

  private final List<@Nullable Object> references;
  private final List<Object> attachments;
  private final boolean stored;
  private Output bytes;

  /** References and attachments are added to the lists that are given. */
  public ObjectSink(
      Output bytes, List<@Nullable Object> references, List<Object> attachments, boolean stored) {
    this.bytes = bytes;
    this.references = references;
    this.attachments = attachments;
    this.stored = stored;
  }

  public Output bytes() {
    return bytes;
  }

  void redirect(Output output) {
    bytes = output;
  }

  /**
   * Whether the bytes are for a checkpoint or a digest, and so must outlast changes to the code.
   */
  public boolean isStored() {
    return stored;
  }

  public void writeCount(int count) {
    bytes.writeVarInt(count, true);
  }

  public void reference(@Nullable Object value) {
    references.add(value);
  }

  /** Passes an object beside the bytes, to a reader in this JVM. */
  public void attach(Object value) {
    writeCount(attachments.size());
    attachments.add(value);
  }

  /**
   * Writes the length of a table that holds so many entries. A sparse table is padded, so that a
   * few bytes can never make a reader allocate much.
   */
  public void writeCapacity(int capacity, int entries) {
    writeCount(capacity);
    bytes.writeBytes(new byte[paddingFor(capacity, entries)]);
  }

  static int paddingFor(int capacity, int entries) {
    return Math.max(0, (capacity - FREE_SLOTS) / SLOTS_PER_BYTE - entries);
  }
}
