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
    ContributionCounter membership = new ContributionCounter();
    List<Long> shares = new ArrayList<>();
    for (int i = 0; i < founders; i++) {
      membership.enrol();
      shares.add(ContributionWeight.WHOLE);
    }
    for (int i = 0; i < insertions; i++) {
      int sponsor = random.nextInt(shares.size());
      long part = random.nextLong();
      shares.set(sponsor, shares.get(sponsor) - part);
      shares.add(part);
    }
    Collections.shuffle(shares, random);
    int survivor = random.nextInt(shares.size());
    for (int i = 0; i < shares.size(); i++) {
      assertThat(membership.pollComplete()).isEmpty();
      if (i == survivor || random.nextBoolean()) {
        membership.add(0, shares.get(i));
      } else {
        membership.withdraw(0, shares.get(i));
      }
    }
    assertThat(membership.pollComplete()).hasValue(0);
  }

  @Test
  void reductionsCompleteInOrder() {
    ContributionCounter membership = new ContributionCounter();
    membership.enrol();
    membership.add(1, ContributionWeight.WHOLE);
    assertThat(membership.pollComplete()).isEmpty();
    assertThat(membership.unfinished()).hasValue(0);
    membership.add(0, ContributionWeight.WHOLE);
    assertThat(membership.pollComplete()).hasValue(0);
    assertThat(membership.pollComplete()).hasValue(1);
    assertThat(membership.unfinished()).isEmpty();
  }
}
