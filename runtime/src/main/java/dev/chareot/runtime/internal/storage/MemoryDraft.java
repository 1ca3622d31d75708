package dev.chareot.runtime.internal.storage;

import java.io.IOException;
import java.util.List;

/** Writes a checkpoint that has no folder. Each JVM is a volume of its own. */
record MemoryDraft(int volume, MemoryCheckpoint shards, List<MemoryCheckpoint> kept)
    implements CheckpointDraft {
  @Override
  public void append(int shard, byte[] section) throws IOException {
    shards.append(shard, section);
  }

  @Override
  public void force() {}

  @Override
  public void commit(CheckpointManifest manifest) {
    shards.commit(manifest);
    kept.add(shards);
  }

  /** Only the latest is kept, since nothing can damage it. */
  @Override
  public void prune(int previousStep) {
    while (kept.size() > 1) {
      kept.remove(0).close();
    }
  }

  @Override
  public void close() {
    if (!shards.isCommitted()) {
      shards.close();
    }
  }
}
