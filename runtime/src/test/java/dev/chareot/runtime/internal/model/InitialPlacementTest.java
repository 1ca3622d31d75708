package dev.chareot.runtime.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitialPlacementTest {
  @ParameterizedTest
  @EnumSource(Placement.class)
  void eachProcessorListsExactlyTheIndicesThatStartOnItAndAnEvenShare(Placement kind) {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 200; trial++) {
      int chares = 1 + random.nextInt(300);
      int processors = 1 + random.nextInt(40);
      InitialPlacement placement = new InitialPlacement(kind, chares, trial);

      List<Integer> listed = new ArrayList<>();
      for (int processor = 0; processor < processors; processor++) {
        int[] own = placement.indicesOn(processor, processors).toArray();
        int expected = processor;
        assertThat(
                IntStream.of(own)
                    .allMatch(index -> placement.processorOf(index, processors) == expected))
            .isTrue();
        assertThat(own.length).isBetween(chares / processors, chares / processors + 1);
        IntStream.of(own).forEach(listed::add);
      }
      assertThat(listed.stream().sorted().toList())
          .isEqualTo(IntStream.range(0, chares).boxed().toList());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 12, 144})
  void aRandomPlacementKeepsNeighboursTogetherOnlyByChance(int stride) {
    int chares = 20_000;
    int processors = 8;
    InitialPlacement placement = new InitialPlacement(Placement.RANDOM, chares, 1);

    long together =
        IntStream.range(stride, chares)
            .filter(
                index ->
                    placement.processorOf(index, processors)
                        == placement.processorOf(index - stride, processors))
            .count();

    assertThat((double) together / chares).isBetween(0.115, 0.135);
  }
}
