package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

class StallsTest {
  private static final long BACKLOG_BYTES = 200_000;
  private static final int FLOOD = 5_000;

  @OnBothEngines
  void aStallListsGathersReductionsAndBalancingPoints(Rig rig) {
    rig.settings().balancer(Rig.strategy("random")).balanceEvery(1);
    rig.assertFails(
            job -> {
              Channel<Long> sum = job.channel();
              job.createArray(
                  Performer.class,
                  Shape.of(3),
                  i ->
                      new Puppet.Stepping(
                          2,
                          rig.act(
                              me -> {
                                if (me.index() == 2) {
                                  me.parts.expect(0);
                                  me.part(0, 0, 1);
                                } else {
                                  me.contribute(Reducers.SUM_LONG, 1L, sum);
                                  me.sync();
                                }
                              })));
              sum.take();
            })
        .hasMessageContainingAll(
            "the run has stalled",
            "gather parts is incomplete in: Performer[2] (step 0 has 1 of 2 parts)",
            "reduction 1 over Performer waits for: Performer[2]",
            "the balancing point at step 1 waits for: Performer[2] (at step 0)");
  }

  @OnBothEngines
  void aStallListsSectionReductions(Rig rig) {
    rig.assertFails(
            job -> {
              Channel<Long> sum = job.channel();
              ChareArray<Performer> chares = rig.puppets(3);
              rig.tell(
                  chares.at(0),
                  me -> chares.section(0, 1).contribute(5, Reducers.SUM_LONG, 1L, sum));
              sum.take();
            })
        .hasMessageContaining(
            "reductions over a section of Performer lack contributions: tag 5 has 1 of 2");
  }

  @OnBothEngines
  void aProgramThatInsertsAtATakenKeyIsToldSo(Rig rig) {
    rig.assertFails(job -> rig.puppetMap(1).insert(0, new Puppet()))
        .hasMessageContaining("insertions wait for places that are taken: Performer[0]");
  }

  @OnBothEngines
  void aChareThatOutrunsItsConsumerIsStopped(Rig rig) {
    rig.settings().maxBacklogBytes(BACKLOG_BYTES);
    rig.assertFails(
            job ->
                rig.tell(
                    rig.puppets(1).at(0),
                    me -> LongStream.range(0, FLOOD).forEach(me.self()::receive)))
        .hasMessageContainingAll("faster than they are handled", "Performer.receive");
  }

  @OnBothEngines
  void aProgramThatOutrunsItsConsumerIsSlowed(Rig rig) {
    rig.settings().maxBacklogBytes(BACKLOG_BYTES);
    AtomicInteger handled = new AtomicInteger();
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          ReadOnly<Consumer<Puppet>> count = rig.act(me -> handled.incrementAndGet());
          IntStream.range(0, FLOOD).forEach(i -> chare.perform(count));
        });
    assertThat(handled).hasValue(FLOOD);
  }

  @OnBothEngines
  void aProgramIsNotSlowedByValuesThatOnlyItCanTake(Rig rig) {
    rig.settings().maxBacklogBytes(10 * BACKLOG_BYTES);
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          Channel<byte[]> untaken = job.channel();
          rig.tell(chare, me -> untaken.send(new byte[(int) (5 * BACKLOG_BYTES)]));
          job.awaitQuiescence();
          LongStream.range(0, 2_000).forEach(chare::receive);
          assertThat(rig.receivedBy(chare)).hasSize(2_000);
        });
  }

  @OnBothEngines
  void aSenderThatRunsFarAheadOfAGatherIsStopped(Rig rig) {
    rig.settings().maxBacklogBytes(BACKLOG_BYTES);
    rig.assertFails(
            job ->
                rig.tell(
                    rig.puppets(1).at(0),
                    me -> IntStream.range(0, FLOOD).forEach(step -> me.part(step, 0, 1))))
        .hasMessageContainingAll("faster than they are handled", "gathered");
  }

  @OnBothEngines
  void whatADeletedChareGatheredEarlyLeavesTheBacklog(Rig rig) {
    rig.settings().maxBacklogBytes(BACKLOG_BYTES);
    int chares = 50;
    RunReport<?> report =
        rig.run(
            job ->
                rig.tell(
                    rig.puppets(chares).all(),
                    me -> {
                      IntStream.range(0, FLOOD / chares).forEach(step -> me.part(step, 0, 1));
                      me.parts.expect(1);
                      me.destroy();
                    }));
    assertThat(report.chares()).isEqualTo(chares);
  }
}
