package dev.chareot.runtime.internal.storage;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that is being written. Only {@link RecoveryState} commits or discards it, and others
 * see a {@link ShardAppender}. It is safe for any thread.
 */
interface ShardStore extends ShardAppender {
  /**
   * A finished checkpoint.
   *
   * @param place its folder on the disk, or null if it is in memory
   */
  record Committed(Checkpoint checkpoint, @Nullable Path place) {}

  /** Writes the manifest, which makes the shards a checkpoint. */
  Committed commit(CheckpointSummary summary) throws IOException;

  /** Drops what has not been committed. Later calls to append fail. */
  void discard();
}
