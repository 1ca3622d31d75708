package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chareot.machine.Machine;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts towards the limit on waiting messages, and for how long. */
class BacklogTest {
  private static final int BYTES = 300_000;
  private static final int CHARES = 12;

  @OnBothEngines
  void aLargeBroadcastOrMulticastCountsOnceAndReachesCharesThatHaveMoved(Rig rig) {
    // Simulated JVMs share one backlog, and each has a copy.
    rig.settings()
        .maxBacklogBytes(
            rig.settings().freeze().deployment().jvms() > 1 ? 15L * BYTES : 2L * BYTES);
    rig.run(
        job -> {
          ChareArray<Performer> puppets = rig.puppets(CHARES);
          rig.tell(puppets.all(), me -> moveAndPin(me));
          job.awaitQuiescence();
          Channel<Long> sums = job.channel();
          ReadOnly<Consumer<Puppet>> sum =
              rig.act(
                  me -> {
                    me.contribute(Reducers.SUM_LONG, (long) ((byte[]) me.held).length, sums);
                    me.held = null;
                  });
          Performer section = puppets.section(IntStream.range(0, CHARES).toArray()).all();
          for (int round = 0; round < 3; round++) {
            for (Performer all : List.of(puppets.all(), section, Priority.of(1, section))) {
              all.take(new byte[BYTES], sum);
              assertThat(sums.take()).isEqualTo((long) CHARES * BYTES);
            }
          }
        });
  }

  private static void moveAndPin(Puppet puppet) {
    puppet.pin(true);
    puppet.changeWorker();
  }

  @Test
  void aLargeBroadcastIsCopiedOnceForEachJvm() {
    Rig rig = Rig.simulated(1);
    rig.settings().machine(Machine.parse("torus:8", 1)).workers(4).jvms(2);
    rig.settings().maxBacklogBytes(5L * BYTES / 2);
    AtomicLong received = new AtomicLong();
    rig.run(
        job -> {
          ChareArray<Performer> puppets = rig.pinnedPuppets(16);
          rig.tell(puppets.all(), me -> me.migrateTo((me.index() * 3) % 8));
          job.awaitQuiescence();
          puppets.all().take(new byte[BYTES], rig.act(me -> received.incrementAndGet()));
        });
    assertThat(received).hasValue(16);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5})
  void aChannelThatNobodyHoldsIsCollectedWithItsValues(int checkpointPeriod) {
    Rig rig = Rig.real();
    rig.settings().maxBacklogBytes(10L * BYTES);
    if (checkpointPeriod > 0) {
      rig.settings().checkpointEvery(checkpointPeriod);
    }
    rig.run(
        job -> {
          List<WeakReference<?>> dropped = new ArrayList<>();
          for (int round = 0; round < 30; round++) {
            dropped.add(fillAndDrop(job));
          }
          await()
              .until(
                  () -> {
                    System.gc();
                    return dropped.get(0).refersTo(null);
                  });
        });
  }

  private static WeakReference<?> fillAndDrop(Job job) {
    Channel<byte[]> channel = job.channel();
    channel.send(new byte[BYTES]);
    job.awaitQuiescence();
    return new WeakReference<>(channel);
  }
}
