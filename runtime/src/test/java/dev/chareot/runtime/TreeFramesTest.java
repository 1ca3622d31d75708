package dev.chareot.runtime;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.migration.MigrationRound;
import dev.chareot.runtime.internal.migration.Migrator;
import dev.chareot.runtime.internal.simulation.FrameCounter;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Counts the frames that each simulated JVM sends and receives. Larger counts of JVMs run with
 * {@code -Dchareot.jvms=16,128,1024}.
 */
class TreeFramesTest {
  private static final int CHARES_PER_JVM = 4;
  private static final int ROUNDS = 10;
  private static final int BALANCING_POINTS = 4;

  /** A JVM has a parent and up to four children. */
  private static final int NEIGHBOURS = 5;

  interface Voter {
    void vote(Callback<Long> tally);

    void step();
  }

  static final class VoterChare extends Chare implements Voter {
    @Override
    public void vote(Callback<Long> tally) {
      contribute(Reducers.SUM_LONG, (long) index(), tally);
    }

    @Override
    public void step() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() <= BALANCING_POINTS) {
        declareLoad(1);
        sync();
      }
    }
  }

  /** The frames that each JVM has handled, by what they were for. */
  private static final class Tally implements FrameCounter {
    private final Map<String, long[]> handled = new TreeMap<>();
    private final long[] broadcastsReceived;
    private final int jvms;
    private long waves;

    Tally(int jvms) {
      this.jvms = jvms;
      this.broadcastsReceived = new long[jvms];
    }

    @Override
    public void crossed(int from, int to, List<Envelope<?>> envelopes, int bytes) {
      for (String purpose : envelopes.stream().map(Tally::purposeOf).collect(Collectors.toSet())) {
        long[] frames = handled.computeIfAbsent(purpose, first -> new long[jvms]);
        frames[from]++;
        frames[to]++;
        waves += purpose.equals("waves") && to == jvms - 1 && isRequest(envelopes) ? 1 : 0;
      }
      broadcastsReceived[to] +=
          envelopes.stream()
              .filter(
                  envelope -> envelope instanceof Payload payload && payload.invocation() != null)
              .count();
    }

    private static boolean isRequest(List<Envelope<?>> envelopes) {
      return envelopes.stream()
          .anyMatch(
              envelope ->
                  !envelope.counted() && envelope.getClass().getSimpleName().equals("Request"));
    }

    private static String purposeOf(Envelope<?> envelope) {
      if (!envelope.counted()) {
        return "waves";
      }
      boolean ofOneChare =
          envelope.getClass().getNestHost() == Migrator.class
              || envelope.protocol() == Router.class
              || envelope.protocol() == MigrationRound.class
              || envelope.getClass().getSimpleName().equals("TakenOver");
      return ofOneChare && !(envelope instanceof Payload) ? "moves" : "control";
    }

    /** The most frames that any JVM has handled since the last call. */
    double takeMost(String purpose) {
      return LongStream.of(requireNonNullElse(handled.remove(purpose), new long[1]))
          .max()
          .orElseThrow();
    }

    void clear() {
      handled.clear();
      Arrays.fill(broadcastsReceived, 0);
    }
  }

  static IntStream jvms() {
    return Stream.of(System.getProperty("chareot.jvms", "16,128").split(","))
        .mapToInt(Integer::parseInt);
  }

  @ParameterizedTest
  @MethodSource("jvms")
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void aJvmHandlesAFewFramesForEachCollectiveHoweverManyJvmsThereAre(int jvms) {
    Tally tally = new Tally(jvms);
    Map<String, Double> most = new LinkedHashMap<>();
    long chares = (long) CHARES_PER_JVM * jvms;
    Settings settings =
        new Settings()
            .jvms(jvms)
            .workers(1)
            .load(LoadSource.DECLARED)
            .balancer(Rig.strategy("random"))
            .balanceEvery(1);

    CountedRun.run(
        settings,
        job -> {
          job.planSteps(BALANCING_POINTS + 1);
          Voter all =
              job.createArray(
                      Voter.class,
                      Shape.of((int) chares),
                      InPlace.factory(index -> new VoterChare()))
                  .all();
          job.awaitQuiescence();
          most.put("a wave", tally.takeMost("waves") / tally.waves);
          tally.clear();

          all.step();
          job.awaitQuiescence();
          most.put("a balancing point", tally.takeMost("control") / BALANCING_POINTS);
          most.put("its chares' moves", tally.takeMost("moves") / BALANCING_POINTS);

          // Hardly any chare is now at its home.
          for (int round = 0; round < ROUNDS; round++) {
            tally.clear();
            assertThat(job.<Long>ask(all::vote).join()).isEqualTo(chares * (chares - 1) / 2);
            assertThat(LongStream.of(tally.broadcastsReceived).skip(1)).containsOnly(1L);
            most.merge("a broadcast and its reduction", tally.takeMost("control"), Math::max);
          }
          return true;
        },
        tally);

    System.out.println("The most frames that one of " + jvms + " JVMs handles for " + most);
    assertThat(most.get("a broadcast and its reduction")).isBetween(1.0, 3.0 * NEIGHBOURS);
    assertThat(most.get("a wave")).isBetween(1.0, 3.0 * NEIGHBOURS);
    assertThat(most.get("a balancing point")).isBetween(1.0, 12.0 * NEIGHBOURS);
  }
}
