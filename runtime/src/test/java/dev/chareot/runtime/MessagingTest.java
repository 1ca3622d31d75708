package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MessagingTest {
  interface Doubler {
    void twice(long value, Callback<Long> to);

    void later(long value);
  }

  static final class CallingBack extends Chare implements Doubler {
    private final Callback<Long> kept;

    CallingBack(Callback<Long> kept) {
      this.kept = kept;
    }

    @Override
    public void twice(long value, Callback<Long> to) {
      to.send(2 * value);
      migrateTo((processor() + 2) % processors());
    }

    @Override
    public void later(long value) {
      kept.send(value);
    }
  }

  @OnBothEngines
  void aCallbackWorksAsAParameterAndAsAFieldThatMoves(Rig rig) {
    rig.run(
        job -> {
          Performer sink = rig.puppets(1).at(0);
          Doubler doubler =
              job.createArray(Doubler.class, Shape.of(1), i -> new CallingBack(sink::receive))
                  .at(0);
          doubler.twice(4, doubler::later);
          assertThat(rig.receivedBy(sink)).containsExactly(8L);
        });
  }

  @OnBothEngines
  void futuresComposeAndCanBeAwaitedTogether(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Doubler> doublers =
              job.createArray(Doubler.class, Shape.of(2), i -> new CallingBack(null));
          CompletableFuture<Long> six = job.ask(to -> doublers.at(0).twice(3, to));
          CompletableFuture<Long> twelve =
              six.thenCompose(value -> job.ask(to -> doublers.at(1).twice(value, to)));
          job.await(CompletableFuture.allOf(six, twelve));
          assertThat(six.thenCombine(twelve, Long::sum).get()).isEqualTo(18);
        });
  }

  @OnBothEngines
  void aTimedWaitStartsNewChares(Rig rig) {
    rig.run(
        job -> {
          CompletableFuture<Integer> started =
              job.ask(
                  to ->
                      job.createArray(
                          Performer.class,
                          Shape.of(1),
                          i -> new Puppet(rig.act(me -> to.send(7)))));
          assertThat(started.get(10, TimeUnit.SECONDS)).isEqualTo(7);
        });
  }

  @Test
  void waitingMessagesRunInOrderOfPriority() {
    Rig rig = Rig.real();
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          rig.tell(
              chare,
              me ->
                  LongStream.of(3, -1, 0, 2, -7)
                      .forEach(priority -> Priority.of(priority, chare).receive(priority)));
          assertThat(rig.receivedBy(chare)).containsExactly(-7L, -1L, 0L, 2L, 3L);
        });
  }

  @OnBothEngines
  void singleCharesStartInOrderOfPriority(Rig rig) {
    rig.settings().jvms(1).workers(1);
    List<Long> starts = new ArrayList<>();
    rig.run(
        job ->
            rig.tell(
                rig.puppets(1).at(0),
                me ->
                    LongStream.of(3, -1, 0, 2, -7)
                        .forEach(
                            priority ->
                                me.spawn(
                                    Performer.class,
                                    new Puppet(rig.act(child -> starts.add(priority))),
                                    priority))));
    assertThat(starts).containsExactly(-7L, -1L, 0L, 2L, 3L);
  }

  @OnBothEngines
  void aMulticastReachesItsMembersAloneAtAnyPriority(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> chares = rig.puppets(6);
          Performer odd = chares.section(1, 3, 5).all();
          odd.receive(1);
          Priority.of(-1, odd).receive(2);
          chares.section().all().receive(3);
          for (int i = 0; i < 6; i++) {
            assertThat(rig.receivedBy(chares.at(i)))
                .containsExactlyInAnyOrderElementsOf(i % 2 == 1 ? List.of(1L, 2L) : List.of());
          }
        });
  }

  @Test
  void smallMessagesTravelInBatches() {
    TappedSimulator simulator = new TappedSimulator(1);
    Rig rig = simulator.rig();
    List<Integer> sizes = new ArrayList<>();
    simulator.listen(batch -> sizes.add(batch.size()));
    simulator.run(
        job -> {
          ChareArray<Performer> chares = rig.pinnedPuppets(6);
          rig.tell(chares.at(0), me -> LongStream.range(0, 600).forEach(chares.at(5)::receive));
          assertThat(rig.receivedBy(chares.at(5))).hasSize(600);
        });
    assertThat(sizes).containsSubsequence(256, 256, 88);
  }

  @OnBothEngines
  void aChareHearsOfQuiescenceAfterAllOtherMessages(Rig rig) {
    rig.run(
        job -> {
          Channel<Integer> seen = job.channel();
          ChareArray<Performer> chares = rig.puppets(6);
          ReadOnly<Consumer<Puppet>> report = rig.act(me -> seen.send(me.received.size()));
          rig.tell(
              chares.at(4),
              me -> {
                me.atQuiescence(() -> me.self().perform(report));
                rig.tell(chares.all(), other -> chares.all().receive(1));
              });
          assertThat(seen.take()).isEqualTo(6);
        });
  }

  @OnBothEngines
  void cancellingEndsEndlessWorkAndForgivesUndeliveredMessages(Rig rig) {
    RunReport<?> report =
        rig.run(
            job -> {
              Channel<Boolean> running = job.channel();
              rig.puppetMap(0).at(1).receive(1);
              rig.tell(
                  rig.puppets(6).all(),
                  me -> {
                    running.send(true);
                    me.atQuiescence(
                        () -> rig.tell(me.self(), late -> late.abort("ran after the end")));
                    rig.keepBusy(me);
                  });
              running.take();
              job.cancel();
            });
    assertThat(report.chares()).isEqualTo(6);
  }

  @OnBothEngines
  void aGatherHoldsEarlyStepsAcrossMovesAndHandsOverInSlotOrder(Rig rig) {
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          for (int step = 2; step >= 0; step--) {
            chare.part(step, 1, 10L * step + 1);
            rig.tell(chare, Puppet::changeWorker);
            chare.part(step, 0, 10L * step);
          }
          assertThat(rig.receivedBy(chare)).isEmpty();
          rig.tell(chare, me -> IntStream.of(1, 0, 2).forEach(me.parts::expect));
          assertThat(rig.receivedBy(chare)).containsExactly(10L, 11L, 0L, 1L, 20L, 21L);
        });
  }

  @OnBothEngines
  void aGatherCanExpectAnyNumberOfParts(Rig rig) {
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          rig.tell(
              chare,
              me -> {
                me.parts.expect(0, 5);
                LongStream.range(0, 5).forEach(value -> me.parts.add(0, value));
                me.parts.add(1, 9L);
                me.parts.expect(1, 1);
              });
          assertThat(rig.receivedBy(chare)).containsExactly(0L, 1L, 2L, 3L, 4L, 9L);
        });
  }
}
