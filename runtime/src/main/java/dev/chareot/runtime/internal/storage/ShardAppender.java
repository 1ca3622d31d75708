package dev.chareot.runtime.internal.storage;

import java.io.IOException;

/** Takes the sections of a checkpoint that is being written. It is safe for any thread. */
public interface ShardAppender {
  /** Adds a section to a shard, which the first section creates. */
  void append(int shard, byte[] section) throws IOException;
}
