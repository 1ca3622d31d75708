package dev.chareot.runtime.internal.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps a checkpoint in the leader's heap. */
final class MemoryShardStore implements ShardStore {
  private final SortedMap<Integer, List<byte[]>> shards = new TreeMap<>();
  private boolean discarded;

  @Override
  public synchronized void append(int shard, byte[] section) throws IOException {
    if (discarded) {
      throw new IOException("the checkpoint has been given up");
    }
    shards.computeIfAbsent(shard, first -> new ArrayList<>()).add(section);
  }

  @Override
  public synchronized Committed commit(CheckpointSummary summary) {
    List<byte[]> sections = shards.values().stream().flatMap(List::stream).toList();
    String name = "the checkpoint of step " + summary.step();
    return new Committed(Checkpoint.inMemory(name, summary, sections), null);
  }

  @Override
  public synchronized void discard() {
    discarded = true;
    shards.clear();
  }
}
