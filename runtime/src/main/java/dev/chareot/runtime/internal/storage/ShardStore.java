package dev.chareot.runtime.internal.storage;

import java.io.IOException;

/** A checkpoint that is being written. It is safe for any thread. */
public interface ShardStore {
  /** Adds a section to a shard, which the first section creates. */
  void append(int shard, byte[] section) throws IOException;

  /** Writes the manifest, which makes the shards a checkpoint. */
  Checkpoint commit(CheckpointSummary summary) throws IOException;

  /** Drops what has not been committed. Later calls to append fail. */
  void discard();
}
