package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.serialization.GraphDescription;
import dev.chareot.runtime.internal.serialization.RandomGraph;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovingStateTest {
  private static final int LAST_PROCESSOR = Rig.PROCESSORS - 1;

  private record Wrapper(List<Thread> threads) {}

  static final class Rooted extends Puppet {
    Wrapper wrapper;
    int calls;
    final Runnable count = () -> calls++;
  }

  interface Piped {
    void write(OutputStream out);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2})
  void aRunOnOneJvmRefusesNoField(long seed) {
    Rig rig = seed == 0 ? Rig.real() : Rig.simulated(seed);
    rig.run(
        job -> {
          Performer chare = job.createArray(Performer.class, Shape.of(1), i -> new Rooted()).at(0);
          rig.tell(chare, me -> me.migrateTo(LAST_PROCESSOR));
          job.awaitQuiescence();
          rig.tell(chare, me -> ((Rooted) me).count.run());
          job.awaitQuiescence();
          assertThat(rig.<Integer>ask(chare, me -> ((Rooted) me).calls)).isEqualTo(1);
        });
    assertThat(rig.warnings()).hasSize(seed == 0 ? 0 : 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneMessageAtTheStartListsAllThatCannotMove(boolean byCheckpoints) {
    Rig rig = byCheckpoints ? Rig.real() : onThreeJvms(1);
    if (byCheckpoints) {
      rig.settings().checkpointEvery(5);
    }
    rig.assertFails(
            job -> {
              job.createArray(Performer.class, Shape.of(2), i -> new Rooted());
              job.createArray(Performer.class, Shape.of(9), i -> holding(i == 8 ? new CRC32() : 1));
              job.createMap(Piped.class, Map.of());
            })
        .hasMessageContainingAll(
            "4 fields cannot move",
            "Rooted.wrapper.threads[] is a java.lang.Thread",
            "Rooted.count is a lambda",
            "Puppet.held is a java.util.zip.CRC32",
            "Piped.write(parameter 1) is a java.io.OutputStream");
  }

  @Test
  void aChareThatABalancerCannotMoveStaysWithOneWarning() {
    Rig rig = onThreeJvms(2);
    rig.settings().balancer(Rig.strategy("random")).balanceEvery(2);
    RunReport<?> report =
        rig.run(
            job -> {
              ReadOnly<Consumer<Puppet>> step =
                  rig.act(
                      me -> {
                        me.held = Thread.currentThread();
                        me.sync();
                      });
              job.createArray(Performer.class, Shape.of(12), i -> new Puppet.Stepping(9, step));
            });
    assertThat(report.steps()).isEqualTo(9);
    assertThat(rig.warnings().stream().filter(warning -> warning.startsWith("chares stay")))
        .containsExactly(
            "chares stay in their JVM, because Stepping.held cannot move between JVMs: it is a java.lang.Thread");
  }

  @Test
  void aChareThatAsksForAnImpossibleMoveFailsWithItsPath() {
    Rig rig = onThreeJvms(1);
    rig.assertFails(
            job ->
                rig.tell(
                    rig.pinnedPuppets(1).at(0),
                    me -> {
                      me.held = List.of(new CRC32());
                      me.migrateTo(LAST_PROCESSOR);
                    }))
        .hasMessageStartingWith("Puppet.held[] cannot move between JVMs");
  }

  @Test
  void aRegisteredTypeMovesAndIsSent() {
    Rig rig = onThreeJvms(1);
    rig.run(
        job -> {
          job.registerSerializer(
              StringJoiner.class,
              (joiner, out) -> out.writeUTF(joiner.toString()),
              in -> new StringJoiner("-").add(in.readUTF()));
          StringJoiner joiner = new StringJoiner("-").add("a");
          Performer chare =
              job.createArray(Performer.class, Shape.of(1), i -> holding(joiner)).at(0);
          rig.tell(chare, me -> me.migrateTo(LAST_PROCESSOR));
          job.awaitQuiescence();
          assertThat(rig.<Object>ask(chare, me -> ((StringJoiner) me.held).add("b")))
              .hasToString("a-b");
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aRandomGraphIsTheSameOnceSentToAnotherJvmMovedBackAndReturned(int seed) {
    Rig rig = onThreeJvms(seed);
    rig.run(
        job -> {
          Object graph = RandomGraph.of(seed, 40, seed == 1 ? 100_000 : 50);
          Performer chare = rig.pinnedPuppets(Rig.PROCESSORS).at(LAST_PROCESSOR);
          chare.take(graph, rig.act(me -> me.migrateTo(Rig.PROCESSORS / 2)));
          job.awaitQuiescence();
          Object returned = rig.ask(chare, me -> me.held);
          assertThat(GraphDescription.of(returned).equals(GraphDescription.of(graph))).isTrue();
        });
  }

  private static Rig onThreeJvms(long seed) {
    Rig rig = Rig.simulated(seed);
    rig.settings().workers(1).jvms(Rig.WORKERS);
    return rig;
  }

  private static Puppet holding(Object value) {
    Puppet puppet = new Puppet();
    puppet.held = value;
    return puppet;
  }
}
