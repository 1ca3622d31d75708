package dev.chareot.runtime.internal.invocation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallTimeSamplerTest {
  private final CallTimeSampler sampler = new CallTimeSampler();

  private void call(int times, long nanos) {
    IntStream.range(0, times).forEach(call -> sampler.note(nanos));
  }

  @Test
  void aMethodIsSampledOnlyAfterManyBriefCalls() {
    call(100, 80);
    assertThat(sampler.isBrief()).isFalse();
    call(1000, 80);
    assertThat(sampler.isBrief()).isTrue();
  }

  @Test
  void anUntimedCallCountsAtTheMeanOfTheBriefOnes() {
    call(1, 50_000);
    call(2000, 80);

    assertThat(sampler.meanNanos()).isCloseTo(80, within(0.01));
  }

  @Test
  void aMethodThatCompletesGathersIsAlwaysTimed() {
    sampler.markUneven();
    call(100_000, 80);

    assertThat(sampler.isBrief()).isFalse();
  }

  @Test
  void aMethodWhoseLoadIsInRareLongCallsIsAlwaysTimed() {
    call(1000, 80);
    call(1, 10_000_000);
    call(100_000, 80);

    assertThat(sampler.isBrief()).isFalse();
  }
}
