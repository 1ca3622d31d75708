package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomGraphTest {
  private static final int SEEDS = Integer.getInteger("chareot.graph.seeds", 150);

  @ParameterizedTest
  @EnumSource
  void aRandomGraphIsEqualInContentOrderAndLookups(TransferMode mode) {
    for (int seed = 1; seed <= SEEDS; seed++) {
      Object graph = RandomGraph.of(seed, 1 + seed % 60, seed % 7);

      assertThat(GraphDescription.of(mode.take(graph)))
          .as("seed %d", seed)
          .isEqualTo(GraphDescription.of(graph));
    }
  }

  @ParameterizedTest
  @EnumSource
  void depthIsNoReasonToRefuse(TransferMode mode) {
    Object graph = RandomGraph.of(mode.name().length(), 2000, 100_000);

    assertThat(GraphDescription.of(mode.take(graph)).equals(GraphDescription.of(graph))).isTrue();
  }

  @Test
  void damagedBytesAreReadOrRefusedAndNothingElse() {
    PortableCodec codec = TransferMode.storage(TransferMode.newTypes());
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = codec.write(RandomGraph.of(round, 4, 2));
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        codec.read(bytes, Object.class);
      } catch (UnreadableException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 1999);
  }
}
