package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the leader asks of a JVM's store between attempts, in order to find a checkpoint.
 *
 * @param <T> the answer
 */
public sealed interface StoreRequest<T> {
  T answerAt(ShardStore store);

  /**
   * Asks what the JVM has at some paths, each a checkpoint or a run's folder, and in memory.
   *
   * @param everywhere whether also in every folder that it has written to
   */
  record Survey(List<String> paths, boolean everywhere) implements StoreRequest<List<Holding>> {
    @Override
    public List<Holding> answerAt(ShardStore store) {
      return store.survey(paths, everywhere);
    }
  }

  /** Asks for a manifest. The answer is empty if that can no longer be read. */
  record FetchManifest(long checkpointId, @Nullable String path)
      implements StoreRequest<List<CheckpointManifest>> {
    @Override
    public List<CheckpointManifest> answerAt(ShardStore store) {
      try {
        return List.of(store.manifestOf(checkpointId, path));
      } catch (UnreadableException gone) {
        return List.of();
      }
    }
  }

  /**
   * Has the JVM check the sections that it is to read. The answer is the fault of each damaged
   * shard.
   */
  record Verify(List<SectionCopy> sections) implements StoreRequest<Map<Integer, String>> {
    @Override
    public Map<Integer, String> answerAt(ShardStore store) {
      Map<Integer, String> faults = new TreeMap<>();
      for (SectionCopy copy : sections) {
        try {
          store.read(copy);
        } catch (UnreadableException damaged) {
          faults.putIfAbsent(copy.section().shard(), String.valueOf(damaged.getMessage()));
        }
      }
      return faults;
    }
  }
}
