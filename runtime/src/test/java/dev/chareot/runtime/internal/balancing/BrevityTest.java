package dev.chareot.runtime.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BrevityTest {
  private final Brevity brevity = new Brevity();

  private void call(int times, long nanos) {
    IntStream.range(0, times).forEach(call -> brevity.weigh(nanos, false));
  }

  @Test
  void aMethodIsSampledOnlyAfterManyBriefCalls() {
    call(100, 80);
    assertThat(brevity.isBrief()).isFalse();
    call(1000, 80);
    assertThat(brevity.isBrief()).isTrue();
  }

  @Test
  void aSampleStandsForTheCallsThatWereNotTimed() {
    assertThat(brevity.weigh(80, true)).isEqualTo(80L * Brevity.SAMPLE_EVERY);
    assertThat(brevity.weigh(80, false)).isEqualTo(80);
  }

  @Test
  void aMethodWhoseLoadIsInRareLongCallsIsAlwaysTimed() {
    call(1000, 80);
    call(1, 10_000_000);
    call(100_000, 80);

    assertThat(brevity.isBrief()).isFalse();
  }
}
