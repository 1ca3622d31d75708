package dev.chareot.runtime.internal.storage;

import java.io.IOException;

/**
 * One JVM's part of a checkpoint that is being written. Its {@link ShardStore} makes every call.
 */
interface CheckpointDraft {
  /** Stands for the volume of a JVM that has nowhere to keep shards. */
  int NO_VOLUME = -1;

  /** The JVM that answers for the volume which this one writes to, once all have begun. */
  int volume();

  /** Adds a section to the end of a shard, which the first section creates. */
  void append(int shard, byte[] section) throws IOException;

  /** Makes sure that the shards are safe. */
  void force() throws IOException;

  /** Makes the volume's shards part of a checkpoint, if this JVM answers for the volume. */
  void commit(CheckpointManifest manifest) throws IOException;

  /** Deletes the volume's older checkpoints, but for the one of a step. */
  void prune(int previousStep) throws IOException;

  /** Drops what has not been committed. */
  void close();
}
