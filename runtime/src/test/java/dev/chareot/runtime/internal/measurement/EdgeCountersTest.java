package dev.chareot.runtime.internal.measurement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EdgeCountersTest {
  @Property(seed = "1", tries = 100)
  void holdsWhatAMapWould(@ForAll List<@IntRange(min = -40, max = 300) Integer> targets) {
    long[] table = EdgeCounters.EMPTY;
    Map<Integer, Long> messages = new HashMap<>();
    for (int target : targets) {
      table = EdgeCounters.add(table, target, 100, 1);
      messages.merge(target, 1L, Long::sum);
    }
    Map<Integer, Long> found = new HashMap<>();
    EdgeCounters.forEach(
        table,
        (target, bytes, count) -> {
          assertThat(found.put(target, count)).isNull();
          assertThat(bytes).isEqualTo(100 * count);
        });
    assertThat(found).isEqualTo(messages);
  }

  @Test
  void aCountSaturatesWithoutSpoilingItsTarget() {
    long most = 0xFFFF_FFFFL;
    List<Long> found = new ArrayList<>();
    EdgeCounters.forEach(
        EdgeCounters.add(EdgeCounters.add(EdgeCounters.EMPTY, 6, 1, most), 6, 1, 5),
        (target, bytes, count) -> found.addAll(List.of((long) target, bytes, count)));
    assertThat(found).containsExactly(6L, 2L, most);
  }
}
