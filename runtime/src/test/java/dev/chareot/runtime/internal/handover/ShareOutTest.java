package dev.chareot.runtime.internal.handover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.model.Regrouping;
import dev.chareot.runtime.internal.model.Roster;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShareOutTest {
  @Test
  void newProcessorsGetAnEvenShareAndNoChareMovesThatNeedNot() {
    for (int seed = 0; seed < 500; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int[] chares = random.ints(1 + random.nextInt(8), 1, 200).toArray();
      int[] after = new int[chares.length];
      int kept = 1;
      for (int processor = 1; processor < after.length; processor++) {
        after[processor] = random.nextInt(4) == 0 ? Regrouping.GONE : kept++;
      }
      int processors = kept + random.nextInt(3);
      Regrouping change =
          new Regrouping(
              Roster.of(List.of(processors), Machine.local(processors), 0), new int[] {0}, after);

      List<Map<Integer, List<ShareOut.Quota>>> quotas =
          ShareOut.of(
              change,
              IntStream.range(0, chares.length)
                  .mapToObj(processor -> Map.of(processor, chares[processor]))
                  .toList());

      long[] received = new long[processors];
      long orphans = 0;
      for (int processor = 0; processor < chares.length; processor++) {
        List<ShareOut.Quota> given = quotas.get(processor).getOrDefault(processor, List.of());
        given.forEach(quota -> received[quota.processor()] += quota.chares());
        boolean gone = after[processor] == Regrouping.GONE;
        orphans += gone ? chares[processor] : 0;
        assertThat(given.stream().mapToLong(ShareOut.Quota::chares).sum())
            .as("seed %d", seed)
            .isBetween(gone ? chares[processor] : 0L, (long) chares[processor]);
      }
      long all = IntStream.of(chares).sum();
      assertThat(LongStream.of(received).sum())
          .isEqualTo(Math.max(orphans, all * (processors - kept) / processors));
      assertThat(
              LongStream.of(received).skip(kept).allMatch(share -> share >= all / processors - 1))
          .isTrue();
    }
  }
}
