package dev.chareot.runtime.internal.storage;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Writes a checkpoint's shards and manifest into a temporary folder, which gets its final name on
 * commit.
 */
final class FileShardStore implements ShardStore {
  private final CheckpointFolder folder;
  private final Path unfinished;
  private final SortedMap<Integer, OpenShard> shards = new TreeMap<>();
  private boolean discarded;

  private record OpenShard(FileChannel file, List<CheckpointManifest.SectionEntry> sections) {}

  FileShardStore(CheckpointFolder folder, Path unfinished) {
    this.folder = folder;
    this.unfinished = unfinished;
  }

  @Override
  public void append(int shard, byte[] section) throws IOException {
    CheckpointManifest.SectionEntry entry = CheckpointManifest.SectionEntry.of(section);
    synchronized (this) {
      if (discarded) {
        throw new IOException("the checkpoint has been given up");
      }
      OpenShard open = shards.get(shard);
      if (open == null) {
        open = new OpenShard(create(CheckpointManifest.shardName(shard)), new ArrayList<>());
        shards.put(shard, open);
      }
      Channels.newOutputStream(open.file()).write(section);
      open.sections().add(entry);
    }
  }

  @Override
  public synchronized Committed commit(CheckpointSummary summary) throws IOException {
    SortedMap<Integer, List<CheckpointManifest.SectionEntry>> index = new TreeMap<>();
    for (Map.Entry<Integer, OpenShard> shard : shards.entrySet()) {
      try (FileChannel file = shard.getValue().file()) {
        file.force(true);
      }
      index.put(shard.getKey(), shard.getValue().sections());
    }
    CheckpointManifest manifest = new CheckpointManifest(summary, index);
    try (FileChannel file = create(CheckpointManifest.FILE_NAME)) {
      manifest.write(Channels.newOutputStream(file));
      file.force(true);
    }
    Path place = folder.publish(unfinished, summary.step());
    return new Committed(manifest.checkpointIn(place), place);
  }

  private FileChannel create(String name) throws IOException {
    return FileChannel.open(
        unfinished.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  @Override
  public synchronized void discard() {
    if (discarded) {
      return;
    }
    discarded = true;
    try {
      for (OpenShard shard : shards.values()) {
        shard.file().close();
      }
      CheckpointFolder.delete(unfinished);
    } catch (IOException leftBehind) {
      // The next checkpoint deletes it, or reports why it cannot.
    }
  }
}
