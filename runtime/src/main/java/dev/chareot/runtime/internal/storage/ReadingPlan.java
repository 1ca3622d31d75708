package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Shares the sections of one checkpoint out among the workers, so that each is read once. They are
 * dealt in order, since the worker at the same place in the new roster is the likeliest to need a
 * section's chares. One that its JVM does not hold goes to the holder that has the least to read.
 */
final class ReadingPlan {
  private final Roster roster;
  private final CheckpointManifest manifest;
  private final Map<Integer, Holding> holdings;
  private final Map<Integer, BitSet> usable = new TreeMap<>();
  private final Map<Integer, String> faults = new HashMap<>();

  /**
   * Creates a plan.
   *
   * @param holdings by JVM
   */
  ReadingPlan(Roster roster, CheckpointManifest manifest, Map<Integer, Holding> holdings) {
    this.roster = roster;
    this.manifest = manifest;
    this.holdings = holdings;
    holdings.forEach(
        (jvm, holding) -> {
          usable.put(jvm, BitSet.valueOf(holding.whole()));
          BitSet.valueOf(holding.cut()).stream()
              .forEach(
                  shard ->
                      faults.put(
                          shard,
                          "its "
                              + CheckpointManifest.shardName(shard)
                              + " is cut off or has been altered"));
        });
  }

  /**
   * Returns each worker's sections, once their JVMs have checked them. A damaged shard is taken
   * from another holder.
   *
   * @throws UnreadableException if no JVM has some shard whole
   */
  List<List<SectionCopy>> verified(ShardHolders stores) {
    while (true) {
      List<List<SectionCopy>> readings = deal();
      Map<Integer, StoreRequest.Verify> requests = new HashMap<>();
      for (int worker = 0; worker < readings.size(); worker++) {
        requests
            .computeIfAbsent(
                roster.jvmOf(worker), jvm -> new StoreRequest.Verify(new ArrayList<>()))
            .sections()
            .addAll(readings.get(worker));
      }
      Map<Integer, Map<Integer, String>> answers = stores.ask(requests);
      if (answers.values().stream().allMatch(Map::isEmpty)) {
        return readings;
      }
      answers.forEach(
          (jvm, damaged) -> {
            faults.putAll(damaged);
            damaged.keySet().forEach(shard -> requireNonNull(usable.get(jvm)).clear(shard));
          });
    }
  }

  private List<List<SectionCopy>> deal() {
    List<List<SectionCopy>> readings =
        Stream.<List<SectionCopy>>generate(ArrayList::new).limit(roster.workers()).toList();
    long[] bytesOfJvm = new long[roster.jvms()];
    List<List<ShardSection>> shards = List.copyOf(manifest.byShard().values());
    // The sections of version 1 must be read in their order, so they all go to one worker.
    int workers = manifest.label().equals(CheckpointLabel.VERSION_1) ? 1 : roster.workers();
    for (int rank = 0; rank < shards.size(); rank++) {
      List<ShardSection> sections = shards.get(rank);
      for (int turn = 0; turn < sections.size(); turn++) {
        ShardSection section = sections.get(turn);
        double place = (rank + (turn + 0.5) / sections.size()) / shards.size();
        int worker = readerOf(section.shard(), (int) (place * workers), bytesOfJvm);
        Holding holding = requireNonNull(holdings.get(roster.jvmOf(worker)));
        readings.get(worker).add(new SectionCopy(holding.id(), holding.path(), section));
        bytesOfJvm[roster.jvmOf(worker)] += section.length();
      }
    }
    return readings;
  }

  private int readerOf(int shard, int likeliest, long[] bytesOfJvm) {
    if (holds(roster.jvmOf(likeliest), shard)) {
      return likeliest;
    }
    int[] workers =
        usable.keySet().stream()
            .filter(jvm -> holds(jvm, shard))
            .min(Comparator.comparingLong(jvm -> bytesOfJvm[jvm]))
            .map(roster::workersOf)
            .orElseThrow(
                () ->
                    new UnreadableException(
                        faults.getOrDefault(
                            shard, "its " + CheckpointManifest.shardName(shard) + " is missing")));
    return workers[likeliest % workers.length];
  }

  private boolean holds(int jvm, int shard) {
    BitSet shards = usable.get(jvm);
    return shards != null && shards.get(shard);
  }
}
