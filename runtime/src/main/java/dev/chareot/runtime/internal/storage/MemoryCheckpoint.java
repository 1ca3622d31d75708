package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's shards of a checkpoint that has no folder. They lie outside the heap, in a temporary
 * file that has no name and is never forced to a disk, so they go with the process.
 */
final class MemoryCheckpoint implements AutoCloseable {
  private final String name;
  private final FileChannel file;

  /** Where each section of each shard starts in the file, by its offset in the shard. */
  private final Map<Integer, Map<Long, Long>> positions = new HashMap<>();

  private final Map<Integer, Long> lengths = new HashMap<>();
  private @Nullable CheckpointManifest manifest;

  MemoryCheckpoint(int step) throws IOException {
    this.name = CheckpointFolder.nameOf(step);
    this.file =
        FileChannel.open(
            newFile(),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  private static Path newFile() throws IOException {
    try {
      return Files.createTempFile("chareot-", ".shards");
    } catch (IOException failed) {
      throw new IOException(
          failed + "; give --checkpoint DIR, or another -Djava.io.tmpdir", failed);
    }
  }

  String name() {
    return name;
  }

  void append(int shard, byte[] section) throws IOException {
    long offset = lengths.merge(shard, (long) section.length, Long::sum) - section.length;
    positions.computeIfAbsent(shard, first -> new HashMap<>()).put(offset, file.position());
    Channels.newOutputStream(file).write(section);
  }

  void commit(CheckpointManifest committed) {
    manifest = committed;
  }

  boolean isCommitted() {
    return manifest != null;
  }

  CheckpointManifest manifest() {
    return requireNonNull(manifest);
  }

  /** The length of a shard, or -1 if this JVM does not have it. */
  long lengthOf(int shard) {
    return lengths.getOrDefault(shard, -1L);
  }

  byte[] read(ShardSection section) throws IOException {
    return section.readFrom(
        file, requireNonNull(requireNonNull(positions.get(section.shard())).get(section.offset())));
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
