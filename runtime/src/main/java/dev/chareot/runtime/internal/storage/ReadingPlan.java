package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final Map<Integer, List<Source>> sources = new TreeMap<>();
  private final Map<Integer, String> faults = new HashMap<>();

  /** A place where one JVM can read, and the shards there that are not known to be damaged. */
  private record Source(Holding holding, BitSet usable) {}

  /**
   * Creates a plan.
   *
   * @param holdings by JVM, which may see the leader's folder as well as its own
   */
  ReadingPlan(Roster roster, CheckpointManifest manifest, Map<Integer, List<Holding>> holdings) {
    this.roster = roster;
    this.manifest = manifest;
    holdings.forEach(
        (jvm, own) ->
            sources.put(
                jvm,
                own.stream()
                    .map(holding -> new Source(holding, BitSet.valueOf(holding.whole())))
                    .toList()));
    holdings.values().stream()
        .flatMap(List::stream)
        .flatMapToInt(holding -> BitSet.valueOf(holding.cut()).stream())
        .forEach(
            shard ->
                faults.put(
                    shard,
                    "its "
                        + CheckpointManifest.shardName(shard)
                        + " is cut off or has been altered"));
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
            damaged
                .keySet()
                .forEach(shard -> sourceOf(jvm, shard).orElseThrow().usable().clear(shard));
          });
    }
  }

  private List<List<SectionCopy>> deal() {
    List<List<SectionCopy>> readings =
        Stream.<List<SectionCopy>>generate(ArrayList::new).limit(roster.workers()).toList();
    long[] bytesOfJvm = new long[roster.jvms()];
    List<List<ShardSection>> shards = List.copyOf(manifest.byShard().values());
    // The sections of version 1 must be read in their order, so they all go to one worker.
    int workers = manifest.label().isVersion1() ? 1 : roster.workers();
    for (int rank = 0; rank < shards.size(); rank++) {
      List<ShardSection> sections = shards.get(rank);
      for (int turn = 0; turn < sections.size(); turn++) {
        ShardSection section = sections.get(turn);
        double place = (rank + (turn + 0.5) / sections.size()) / shards.size();
        int worker = readerOf(section.shard(), (int) (place * workers), bytesOfJvm);
        Holding holding = sourceOf(roster.jvmOf(worker), section.shard()).orElseThrow().holding();
        readings.get(worker).add(new SectionCopy(holding.id(), holding.path(), section));
        bytesOfJvm[roster.jvmOf(worker)] += section.length();
      }
    }
    return readings;
  }

  private int readerOf(int shard, int likeliest, long[] bytesOfJvm) {
    if (sourceOf(roster.jvmOf(likeliest), shard).isPresent()) {
      return likeliest;
    }
    int[] workers =
        sources.keySet().stream()
            .filter(jvm -> sourceOf(jvm, shard).isPresent())
            .min(Comparator.comparingLong(jvm -> bytesOfJvm[jvm]))
            .map(roster::workersOf)
            .orElseThrow(
                () ->
                    new UnreadableException(
                        faults.getOrDefault(
                            shard,
                            "its "
                                + CheckpointManifest.shardName(shard)
                                + " is missing; if other hosts have folders of their own, their JVMs must join")));
    return workers[likeliest % workers.length];
  }

  private Optional<Source> sourceOf(int jvm, int shard) {
    return sources.getOrDefault(jvm, List.of()).stream()
        .filter(source -> source.usable().get(shard))
        .findFirst();
  }
}
