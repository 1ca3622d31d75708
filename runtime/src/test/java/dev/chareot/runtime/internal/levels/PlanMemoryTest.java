package dev.chareot.runtime.internal.levels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.multilevel.ShareScore;
import org.junit.jupiter.api.Test;

class PlanMemoryTest {
  private static final ShareScore COMPACT = new ShareScore(new double[0], 1, 0.2, 0.1);
  private static final ShareScore SCATTERED = new ShareScore(new double[0], 1, 3, 0.9);

  @Test
  void aMappingIsTrustedAfterAJoinOnlyIfItIsNotScattered() {
    PlanMemory joined = PlanMemory.first(true, false);

    assertThat(joined.isSound(COMPACT)).isTrue();
    assertThat(joined.isSound(SCATTERED)).isFalse();
    assertThat(joined.after(SCATTERED, SCATTERED).isSound(SCATTERED)).isFalse();
  }

  @Test
  void aScatteredMappingIsSoundIfAPlanMadeIt() {
    ShareScore planned = new ShareScore(new double[0], 1, 2, 0.7);

    assertThat(PlanMemory.first(false, false).after(SCATTERED, planned).isSound(planned)).isTrue();
  }
}
