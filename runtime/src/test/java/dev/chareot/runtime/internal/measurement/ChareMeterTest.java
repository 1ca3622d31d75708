package dev.chareot.runtime.internal.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ChareMeterTest {
  @Property(seed = "1", tries = 100)
  void theRecentLoadIsTheLowerMedianOfTheLastThreeSamples(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(max = 1000) Integer> samples) {
    ChareMeter meter = new ChareMeter();
    for (int sample : samples) {
      meter.addLoad(sample);
      meter.endSample();
    }
    List<Integer> last = samples.stream().skip(Math.max(0, samples.size() - 3)).sorted().toList();
    assertThat(meter.loadPerStep(100, 2, true)).isEqualTo(last.get((last.size() - 1) / 2) / 2.0);
  }

  @Test
  void theSettledLoadAveragesNoiseIgnoresAPauseAndFollowsAJump() {
    assertThat(settledAfter(100, 100, 100, 80, 80, 120, 120, 80, 80, 120, 120))
        .isEqualTo(100, within(0.01));
    assertThat(settledAfter(100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 5_000))
        .isEqualTo(105, within(0.01));
    assertThat(settledAfter(100, 100, 100, 100, 100, 100, 700, 700)).isEqualTo(700);
    assertThat(settledAfter(900, 900, 900, 900, 900, 900, 100, 100)).isEqualTo(100);
  }

  private static double settledAfter(int... samples) {
    ChareMeter meter = new ChareMeter();
    for (int sample : samples) {
      meter.addLoad(sample);
      meter.endSample();
    }
    return meter.copy().loadPerStep(samples.length, 1, false);
  }

  @Test
  void unsampledLoadIsSpreadOverThePhase() {
    ChareMeter meter = new ChareMeter();
    meter.addLoad(30);
    assertThat(meter.loadPerStep(10, 2, false)).isEqualTo(3);
  }

  @Test
  void aBackgroundMeterTakesOverLoadAndTraffic() {
    ChareMeter deleted = new ChareMeter();
    deleted.addLoad(4);
    deleted.endSample();
    deleted.addLoad(2);
    deleted.addMessage(7, 50);
    ChareMeter background = new ChareMeter();
    background.addMessage(7, 25);
    background.absorb(deleted);
    Map<Integer, Long> edges = new HashMap<>();
    background.forEachEdge((target, bytes, messages) -> edges.put(target, bytes));
    assertThat(edges).isEqualTo(Map.of(7, 75L));
    assertThat(background.loadPerStep(2, 1, false)).isEqualTo(3);
  }
}
