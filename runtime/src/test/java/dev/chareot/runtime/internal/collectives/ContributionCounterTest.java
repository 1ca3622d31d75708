package dev.chareot.runtime.internal.collectives;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ContributionCounterTest {
  @Property(seed = "1", tries = 200)
  void aReductionCompletesWithItsLastNewsInAnyOrder(
      @ForAll @IntRange(min = 1, max = 5) int founders,
      @ForAll @IntRange(max = 8) int insertions,
      @ForAll long seed) {
    Random random = new Random(seed);
    ContributionCounter counter = new ContributionCounter();
    List<Long> weights = new ArrayList<>();
    for (int i = 0; i < founders; i++) {
      counter.enrol(1);
      weights.add(ContributionWeight.WHOLE);
    }
    for (int i = 0; i < insertions; i++) {
      int inserter = random.nextInt(weights.size());
      long part = random.nextLong();
      weights.set(inserter, weights.get(inserter) - part);
      weights.add(part);
    }
    Collections.shuffle(weights, random);
    int survivor = random.nextInt(weights.size());
    for (int i = 0; i < weights.size(); i++) {
      assertThat(counter.pollComplete()).isEmpty();
      if (i == survivor || random.nextBoolean()) {
        counter.add(0, weights.get(i));
      } else {
        counter.withdraw(0, weights.get(i));
      }
    }
    assertThat(counter.pollComplete()).hasValue(0);
  }

  @Test
  void reductionsCompleteInOrder() {
    ContributionCounter counter = new ContributionCounter();
    counter.enrol(1);
    counter.add(1, ContributionWeight.WHOLE);
    assertThat(counter.pollComplete()).isEmpty();
    assertThat(counter.unfinished()).hasValue(0);
    counter.add(0, ContributionWeight.WHOLE);
    assertThat(counter.pollComplete()).hasValue(0);
    assertThat(counter.pollComplete()).hasValue(1);
    assertThat(counter.unfinished()).isEmpty();
  }
}
