package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one JVM has of one checkpoint.
 *
 * @param path of its folder or file in that JVM; null if it is in memory
 * @param label null if the manifest cannot be read
 * @param fault why it cannot
 * @param whole the shards that are there, as the words of a bit set
 * @param cut likewise those that have the wrong length
 */
public record Holding(
    String name,
    @Nullable String path,
    @Nullable CheckpointLabel label,
    String fault,
    long[] whole,
    long[] cut) {
  /**
   * Describes a checkpoint from the lengths of its shards, which are negative for those that are
   * missing.
   */
  static Holding of(
      String name, @Nullable String path, CheckpointManifest manifest, IntToLongFunction lengths) {
    BitSet whole = new BitSet();
    BitSet cut = new BitSet();
    manifest
        .byShard()
        .forEach(
            (shard, sections) -> {
              long length = lengths.applyAsLong(shard);
              if (length >= 0) {
                (length == sections.get(sections.size() - 1).end() ? whole : cut).set(shard);
              }
            });
    return new Holding(name, path, manifest.label(), "", whole.toLongArray(), cut.toLongArray());
  }

  static Holding ofFiles(Path place) {
    String name = String.valueOf(place.getFileName());
    try {
      CheckpointManifest manifest = CheckpointManifest.read(place);
      return Files.isDirectory(place)
          ? of(
              name,
              place.toString(),
              manifest,
              shard -> lengthOf(place.resolve(CheckpointManifest.shardName(shard))))
          : new Holding(name, place.toString(), manifest.label(), "", new long[] {1}, new long[0]);
    } catch (UnreadableException damaged) {
      return new Holding(
          name,
          place.toString(),
          null,
          String.valueOf(damaged.getMessage()),
          new long[0],
          new long[0]);
    }
  }

  private static long lengthOf(Path shard) {
    try {
      return Files.size(shard);
    } catch (IOException missing) {
      return -1;
    }
  }

  long id() {
    return label == null ? 0 : label.id();
  }
}
