package dev.chareot.runtime.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardPlacementTest {
  @Test
  void jvmsThatShareOneFolderKeepNoCopies() {
    ShardPlacement placement = new ShardPlacement(new int[] {0, 0, 0}, jvm -> "host " + jvm);

    assertThat(IntStream.range(0, 3).mapToObj(placement::holdersOf))
        .containsExactly(new int[] {0}, new int[] {1}, new int[] {2});
  }

  @Test
  void noShardIsLostWithOneVolumeNorWithOneHostOfSeveral() {
    for (int seed = 0; seed < 500; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int jvms = 2 + random.nextInt(12);
      int[] hosts = random.ints(jvms, 0, 1 + random.nextInt(4)).toArray();
      int[] volumes = volumesOf(hosts, random);
      int[] answering =
          IntStream.of(volumes)
              .filter(volume -> volume != ShardStore.NO_VOLUME)
              .distinct()
              .toArray();
      long hostsWithVolumes =
          IntStream.of(answering).map(volume -> hosts[volume]).distinct().count();

      ShardPlacement placement = new ShardPlacement(volumes, jvm -> "host " + hosts[jvm]);

      for (int jvm = 0; jvm < jvms; jvm++) {
        int[] holders = placement.holdersOf(jvm);
        assertThat(IntStream.of(holders).map(holder -> volumes[holder]))
            .as("seed %d", seed)
            .doesNotHaveDuplicates()
            .doesNotContain(ShardStore.NO_VOLUME)
            .hasSize(Math.min(2, answering.length));
        assertThat(IntStream.of(holders).map(holder -> hosts[holder]).distinct().count())
            .isEqualTo(Math.min(2, hostsWithVolumes));
        assertThat(holders[0] == jvm).isEqualTo(volumes[jvm] != ShardStore.NO_VOLUME);
      }
    }
  }

  /** Each JVM has a volume of its own, shares that of its host's first JVM, or has none. */
  private static int[] volumesOf(int[] hosts, SplittableRandom random) {
    Map<Integer, Integer> firstOfHost = new HashMap<>(Map.of(hosts[0], 0));
    int[] volumes = new int[hosts.length];
    for (int jvm = 1; jvm < hosts.length; jvm++) {
      int own = jvm;
      volumes[jvm] =
          switch (random.nextInt(5)) {
            case 0 -> ShardStore.NO_VOLUME;
            case 1, 2 -> firstOfHost.computeIfAbsent(hosts[jvm], host -> own);
            default -> jvm;
          };
    }
    return volumes;
  }

  @Test
  void onEqualHostsEachJvmKeepsOneCopy() {
    ShardPlacement placement =
        new ShardPlacement(IntStream.range(0, 12).toArray(), jvm -> "host " + jvm % 4);

    assertThat(IntStream.range(0, 12).map(jvm -> placement.holdersOf(jvm)[1]))
        .doesNotHaveDuplicates();
  }
}
