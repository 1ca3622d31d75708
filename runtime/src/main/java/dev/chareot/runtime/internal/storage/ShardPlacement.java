package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Chooses the JVMs that keep each JVM's shards. With one volume, each JVM writes its own. With
 * several, a buddy on another volume keeps a copy, and is on another host if there is one.
 */
public final class ShardPlacement {
  private final int[] volumeOfJvm;

  /** The JVMs of each volume. The volumes of one host are neighbours. */
  private final List<List<Integer>> volumes;

  private final Map<Integer, Integer> rankOfVolume = new HashMap<>();
  private final int[] buddies;

  /**
   * Places the shards.
   *
   * @param volumeOfJvm as {@link ShardStore#volume} gives it, which is a volume for at least one
   */
  public ShardPlacement(int[] volumeOfJvm, IntFunction<String> hostOfJvm) {
    this.volumeOfJvm = volumeOfJvm;
    Map<String, List<Integer>> byHost = new LinkedHashMap<>();
    Map<Integer, List<Integer>> jvmsOfVolume = new TreeMap<>();
    for (int jvm = 0; jvm < volumeOfJvm.length; jvm++) {
      if (volumeOfJvm[jvm] != ShardStore.NO_VOLUME) {
        jvmsOfVolume.computeIfAbsent(volumeOfJvm[jvm], first -> new ArrayList<>()).add(jvm);
      }
    }
    jvmsOfVolume
        .keySet()
        .forEach(
            volume ->
                byHost
                    .computeIfAbsent(hostOfJvm.apply(volume), first -> new ArrayList<>())
                    .add(volume));
    List<Integer> order = byHost.values().stream().flatMap(List::stream).toList();
    order.forEach(volume -> rankOfVolume.put(volume, rankOfVolume.size()));
    this.volumes = order.stream().map(volume -> requireNonNull(jvmsOfVolume.get(volume))).toList();
    this.buddies = buddiesOf(byHost.values().stream().mapToInt(List::size).toArray(), order.size());
  }

  /**
   * Each volume's buddy is as far round the ring as the largest host is long, so that each keeps
   * one copy. Only a host with over half the volumes must share the others out.
   */
  private static int[] buddiesOf(int[] volumesOfHost, int count) {
    int largest = IntStream.of(volumesOfHost).max().orElseThrow();
    int[] buddies = new int[count];
    int first = 0;
    for (int own : volumesOfHost) {
      for (int turn = 0; turn < own; turn++) {
        int ahead = own == count ? turn + 1 : own + (turn + largest - own) % (count - own);
        buddies[first + turn] = (first + ahead) % count;
      }
      first += own;
    }
    return buddies;
  }

  public int volumes() {
    return volumes.size();
  }

  /** The one or two JVMs that write a JVM's shards. */
  public int[] holdersOf(int jvm) {
    int rank = rankOfVolume.getOrDefault(volumeOfJvm[jvm], jvm % volumes.size());
    int holder = volumeOfJvm[jvm] == ShardStore.NO_VOLUME ? memberOf(rank, jvm) : jvm;
    return volumes.size() == 1
        ? new int[] {holder}
        : new int[] {holder, memberOf(buddies[rank], jvm)};
  }

  private int memberOf(int rank, int turn) {
    List<Integer> jvms = volumes.get(rank);
    return jvms.get(turn % jvms.size());
  }
}
