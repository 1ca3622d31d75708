package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;

class ReductionsTest {
  private static final int CHARES = 7;

  private record Longest(int limit) implements Reducer<String> {
    @Override
    public String copy(String value) {
      return value.length() <= limit ? value : "";
    }

    @Override
    public String combine(String partial, String value) {
      return copy(value).length() > partial.length() ? value : partial;
    }
  }

  @OnBothEngines
  void builtInReducersGiveTheirResults(Rig rig) {
    rig.run(
        job -> {
          Reduce over = new Reduce(rig, job, rig.puppets(CHARES));
          assertThat(over.with(Reducers.SUM, i -> i / 2.0)).isEqualTo(10.5);
          assertThat(over.with(Reducers.MIN, i -> 2.0 - i)).isEqualTo(-4);
          assertThat(over.with(Reducers.MAX, i -> 2.0 - i)).isEqualTo(2);
          assertThat(over.with(Reducers.SUM_LONG, i -> (long) i)).isEqualTo(21);
          assertThat(over.with(Reducers.MIN_LONG, i -> 5L + i)).isEqualTo(5);
          assertThat(over.with(Reducers.MAX_LONG, i -> 5L + i)).isEqualTo(11);
          assertThat(over.with(Reducers.AND, i -> i != 3)).isFalse();
          assertThat(over.with(Reducers.AND, i -> true)).isTrue();
          assertThat(over.with(Reducers.OR, i -> i == 3)).isTrue();
          assertThat(over.with(Reducers.OR, i -> false)).isFalse();
          assertThat(over.with(Reducers.SUM_ARRAY, i -> new double[] {1, i}))
              .containsExactly(7, 21);
          assertThat(over.with(Reducers.SUM_LONG_ARRAY, i -> new long[] {1, i}))
              .containsExactly(7, 21);
        });
  }

  @OnBothEngines
  void aCustomReducerTravelsWithItsState(Rig rig) {
    rig.run(
        job ->
            assertThat(new Reduce(rig, job, rig.puppets(CHARES)).with(new Longest(4), "x"::repeat))
                .isEqualTo("xxxx"));
  }

  @OnBothEngines
  void anExactSumIsTheSameUnderAnyMapping(Rig rig) {
    double[] values = {1e100, 1, -1e100, 0x1p-30, 1e50, 2, -1e50};
    for (Placement placement : Placement.values()) {
      rig.settings().placement(placement);
      rig.run(
          job -> {
            Reduce over = new Reduce(rig, job, rig.puppets(CHARES));
            assertThat(over.with(Reducers.EXACT_SUM, i -> values[i])).isEqualTo(3 + 0x1p-30);
            assertThat(over.with(Reducers.EXACT_SUM, i -> 1.0 / i)).isInfinite();
          });
    }
  }

  @OnBothEngines
  void severalReductionsInFlightStayApartAndMayReuseOneBuffer(Rig rig) {
    rig.run(
        job -> {
          Channel<long[]> sums = job.channel();
          rig.tell(
              rig.puppets(CHARES).all(),
              me -> {
                long[] buffer = new long[1];
                for (int round = 1; round <= 3; round++) {
                  buffer[0] = round;
                  me.contribute(Reducers.SUM_LONG_ARRAY, buffer, sums);
                }
              });
          assertThat(Rig.take(sums, 3))
              .extracting(sum -> sum[0])
              .containsExactlyInAnyOrder(7L, 14L, 21L);
        });
  }

  @OnBothEngines
  void aResultCanBeBroadcastWithLeadingArguments(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> chares = rig.puppets(CHARES);
          rig.tell(
              chares.all(),
              me -> {
                me.parts.expect(4, 1);
                me.contribute(Reducers.SUM_LONG, 2L, sum -> chares.all().part(4, 0, sum));
              });
          for (int i = 0; i < CHARES; i++) {
            assertThat(rig.receivedBy(chares.at(i))).containsExactly(14L);
          }
        });
  }

  @OnBothEngines
  void sectionReductionsReachAMovingChareOrTheProgram(Rig rig) {
    rig.run(
        job -> {
          Channel<Long> sums = job.channel();
          ChareMap<Integer, Performer> chares = rig.puppetMap(CHARES);
          Section<Performer> section = chares.section(List.of(0, 2, 5, 6));
          rig.tell(
              section.all(),
              me -> {
                long key = me.key(Integer.class);
                section.contribute(0, Reducers.SUM_LONG, key, chares.at(1)::receive);
                section.contribute(1, Reducers.MAX_LONG, key, chares.at(1)::receive);
                section.contribute(2, Reducers.SUM_LONG, 1L, sums);
                rig.tell(chares.at(1), Puppet::changeWorker);
              });
          assertThat(sums.take()).isEqualTo(4);
          assertThat(rig.receivedBy(chares.at(1))).containsExactlyInAnyOrder(13L, 6L);
        });
  }

  private record Reduce(Rig rig, Job job, ChareArray<Performer> chares) {
    <T> T with(Reducer<T> reducer, IntFunction<T> values) {
      return job.<T>ask(
              result ->
                  rig.tell(
                      chares.all(), me -> me.contribute(reducer, values.apply(me.index()), result)))
          .join();
    }
  }
}
