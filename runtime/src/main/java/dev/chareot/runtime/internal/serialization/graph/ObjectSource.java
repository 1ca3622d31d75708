package dev.chareot.runtime.internal.serialization.graph;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The input from which a {@link TypeSerializer} reads one object, in the order in which it wrote to
 * its {@link ObjectSink}. It is valid only during one call.
 */
public final class ObjectSource {
  private final List<@Nullable Object> references;
  private final List<Object> attachments;
  private Input bytes;
  private int next;

  ObjectSource(Input bytes, List<@Nullable Object> references, List<Object> attachments) {
    this.bytes = bytes;
    this.references = references;
    this.attachments = attachments;
  }

  void point(Input input, int firstReference) {
    bytes = input;
    next = firstReference;
  }

  public Input bytes() {
    return bytes;
  }

  public int readCount() {
    int count = bytes.readVarInt(true);
    UnreadableException.unless(count >= 0, "it has a negative count");
    return count;
  }

  /** The length of an array whose elements, of so many bytes each, follow. */
  public int readLength(int elementBytes) {
    int length = readCount();
    UnreadableException.unless(
        (long) length * elementBytes <= bytes.limit() - bytes.position(),
        "it has an array that is longer than its bytes");
    return length;
  }

  public String readText() {
    return requireNonNull(bytes.readString());
  }

  /** See {@link ObjectSink#writeCapacity}. */
  public int readCapacity(int entries) {
    int capacity = readCount();
    bytes.skip(ObjectSink.paddingFor(capacity, entries));
    return capacity;
  }

  public @Nullable Object reference() {
    return references.get(next++);
  }

  public <T> T reference(Class<T> type) {
    return type.cast(requireNonNull(reference()));
  }

  public @Nullable Object[] references(int count) {
    next += count;
    return references.subList(next - count, next).toArray();
  }

  public int referencesLeft() {
    return references.size() - next;
  }

  public @Nullable Object[] remainingReferences() {
    return references(referencesLeft());
  }

  public Object attachment() {
    return attachments.get(readCount());
  }
}
