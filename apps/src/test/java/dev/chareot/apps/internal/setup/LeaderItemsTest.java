package dev.chareot.apps.internal.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LeaderItemsTest {
  private static final int BATCH_KILOBYTES = 4096;

  @Property(tries = 50)
  void givesEachItemOnceAndMakesNoMoreThanABatchAhead(
      @ForAll @IntRange(min = 1, max = 40) int count,
      @ForAll @IntRange(max = 2 * BATCH_KILOBYTES) int itemKilobytes) {
    List<Integer> made = new ArrayList<>();
    Runs.run(
        Runs.simulated(1),
        job -> {
          LeaderItems<String> items =
              new LeaderItems<>(
                  job,
                  String[].class,
                  count,
                  1024L * itemKilobytes * count,
                  index -> {
                    made.add(index);
                    return "item " + index;
                  });
          for (int index = 0; index < count; index++) {
            assertThat(items.take(index)).isEqualTo("item " + index);
            assertThat((made.size() - index - 1) * itemKilobytes).isLessThan(BATCH_KILOBYTES);
          }
          return true;
        });

    assertThat(made).isEqualTo(IntStream.range(0, count).boxed().toList());
  }
}
