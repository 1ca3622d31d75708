package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * What tells one checkpoint from another, without its program's classes.
 *
 * @param id is drawn for each checkpoint, so that shards of two at one step are never mixed
 * @param run as in {@link RunOrigin}, like the series
 * @param processors those of the run that wrote it; 0 in version 1, whose first section says
 */
public record CheckpointLabel(long id, long run, long series, int processors) {

  private static final long ID_MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final int BYTES = 3 * Long.BYTES + Integer.BYTES;

  /** A file of version 1 has no label, so the checksums of its sections tell it from others. */
  static CheckpointLabel ofVersion1(List<ShardSection> sections) {
    return new CheckpointLabel(
        sections.stream()
            .mapToLong(ShardSection::checksum)
            .reduce(1, (id, next) -> id * ID_MULTIPLIER + next),
        0,
        0,
        0);
  }

  boolean isVersion1() {
    return processors == 0;
  }

  byte[] toBytes() {
    return ByteBuffer.allocate(BYTES)
        .putLong(id)
        .putLong(run)
        .putLong(series)
        .putInt(processors)
        .array();
  }

  static CheckpointLabel fromBytes(byte[] bytes) {
    UnreadableException.unless(bytes.length == BYTES, "its manifest has been altered");
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new CheckpointLabel(in.getLong(), in.getLong(), in.getLong(), in.getInt());
  }
}
