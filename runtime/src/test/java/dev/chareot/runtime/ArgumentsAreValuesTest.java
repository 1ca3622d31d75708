package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class ArgumentsAreValuesTest {
  @NoCopy
  record Table(double[] values) {}

  record Point(int x, String name, List<Integer> fixed) {}

  interface Keeper {
    void keep(int[] first, List<int[]> second, Callback<Boolean> aliased);

    void add(int[] bound, int[] value);

    void report(Callback<List<int[]>> kept);
  }

  static final class KeeperChare extends Chare implements Keeper {
    final List<int[]> kept = new ArrayList<>();

    KeeperChare(int[]... first) {
      kept.addAll(List.of(first));
    }

    @Override
    public void keep(int[] first, List<int[]> second, Callback<Boolean> aliased) {
      aliased.send(first == second.get(0));
    }

    @Override
    public void add(int[] bound, int[] value) {
      kept.addAll(List.of(bound.clone(), value));
      bound[0] = -1;
    }

    @Override
    public void report(Callback<List<int[]>> to) {
      to.send(kept);
    }
  }

  @OnBothEngines
  void aSenderMayReuseItsBuffer(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> chares = rig.puppets(6);
          rig.tell(
              chares.at(0),
              me -> {
                List<long[]> buffer = List.of(new long[1]);
                for (int index = 0; index < 6; index++) {
                  buffer.get(0)[0] = index;
                  chares.at(index).take(buffer, rig.act(other -> {}));
                }
              });
          job.awaitQuiescence();
          for (int index = 0; index < 6; index++) {
            List<?> held = rig.ask(chares.at(index), me -> (List<?>) me.held);
            assertThat((long[]) held.get(0)).containsExactly(index);
          }
        });
  }

  @OnBothEngines
  void eachReceiverOfABroadcastOrAMulticastMayChangeItsCopy(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> chares = rig.puppets(9);
          long[] sent = {10};
          ReadOnly<Consumer<Puppet>> add = rig.act(me -> me.receive(++((long[]) me.held)[0]));
          chares.all().take(sent, add);
          chares.section(0, 1, 2, 3, 4, 5, 6, 7, 8).all().take(sent, add);
          Priority.of(3, chares.all()).take(sent, add);
          for (int index = 0; index < 9; index++) {
            assertThat(rig.receivedBy(chares.at(index))).containsExactly(11L, 11L, 11L);
          }
          assertThat(sent).containsExactly(10);
        });
  }

  @OnBothEngines
  void whatTheArgumentsOfOneCallShareStaysShared(Rig rig) {
    rig.run(
        job -> {
          Keeper keeper = job.spawn(Keeper.class, new KeeperChare());
          int[] both = {1};
          assertThat(job.<Boolean>ask(to -> keeper.keep(both, List.of(both), to)).join()).isTrue();
        });
  }

  @OnBothEngines
  void aCallbacksValueAndItsOtherArgumentsAreCopied(Rig rig) {
    rig.run(
        job -> {
          Keeper keeper = job.spawn(Keeper.class, new KeeperChare());
          Performer sender = rig.puppets(1).at(0);
          int[] bound = {5};
          Callback<int[]> callback = value -> keeper.add(bound, value);
          sender.take(callback, rig.act(ArgumentsAreValuesTest::sendTwice));
          bound[0] = 6;
          job.awaitQuiescence();
          assertThat(job.ask(keeper::report).join().stream().map(array -> array[0]))
              .containsExactlyInAnyOrder(5, 1, 5, 2);
        });
  }

  @SuppressWarnings("unchecked")
  private static void sendTwice(Puppet me) {
    int[] buffer = {0};
    for (buffer[0] = 1; buffer[0] <= 2; buffer[0]++) {
      ((Callback<int[]>) me.held).send(buffer);
    }
  }

  @OnBothEngines
  void aChannelGetsWhatWasSent(Rig rig) {
    rig.run(
        job -> {
          Channel<int[]> channel = job.channel();
          rig.puppets(1).at(0).take(channel, rig.act(ArgumentsAreValuesTest::sendTwice));
          assertThat(Rig.take(channel, 2).stream().map(array -> array[0]))
              .containsExactlyInAnyOrder(1, 2);
        });
  }

  @OnBothEngines
  void aContributionIsReadWholeBeforeTheCallReturns(Rig rig) {
    rig.run(
        job -> {
          Channel<List<int[]>> all = job.channel();
          rig.tell(
              rig.puppets(6).all(),
              me -> {
                int[] buffer = {me.index()};
                me.contribute(Reducers.concat(), List.of(buffer), all);
                buffer[0] = -1;
              });
          assertThat(all.take().stream().map(array -> array[0]))
              .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
        });
  }

  @OnBothEngines
  void aSpawnedOrInsertedChareAndItsKeyAreCutOffFromTheirCreator(Rig rig) {
    rig.run(
        job -> {
          ChareMap<List<Integer>, Keeper> map = job.createMap(Keeper.class, Map.of());
          int[] buffer = {1};
          List<Integer> key = new ArrayList<>(List.of(7));
          Keeper spawned = job.spawn(Keeper.class, new KeeperChare(buffer));
          map.insert(key, new KeeperChare(buffer));
          buffer[0] = 2;
          key.clear();
          assertThat(job.ask(spawned::report).join().get(0)).containsExactly(1);
          assertThat(job.ask(map.at(List.of(7))::report).join().get(0)).containsExactly(1);
        });
  }

  @Test
  void immutableAndMarkedValuesAreNotCopied() {
    Rig rig = Rig.real();
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          Runnable plain = () -> {};
          for (Object value :
              List.of(
                  new Point(1, "a", List.of(1, 2)),
                  Map.of("a", Optional.of(LocalDate.MAX)),
                  new Table(new double[1]),
                  plain,
                  Thread.currentThread())) {
            chare.take(value, rig.act(me -> {}));
            job.awaitQuiescence();
            assertThat(rig.<Object>ask(chare, me -> me.held)).isSameAs(value);
          }
          double[] lent = {1};
          chare.lend(lent, rig.act(me -> {}));
          job.awaitQuiescence();
          assertThat(rig.<Boolean>ask(chare, me -> me.held == lent)).isTrue();
        });
  }

  @Test
  void aLambdaGetsItsOwnCopyOfWhatItCaptured() {
    Rig rig = Rig.real();
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          int[] captured = {1};
          chare.take((IntSupplier) () -> captured[0], rig.act(me -> {}));
          captured[0] = 2;
          job.awaitQuiescence();
          assertThat(rig.<Integer>ask(chare, me -> ((IntSupplier) me.held).getAsInt()))
              .isEqualTo(1);
        });
  }

  @OnBothEngines
  void aValueThatCanBeNeitherCopiedNorSharedIsRefusedByName(Rig rig) {
    rig.assertFails(job -> rig.puppets(1).at(0).take(List.of(new CRC32()), rig.act(me -> {})))
        .hasMessageContainingAll("Performer.take", "java.util.zip.CRC32", "@NoCopy");
  }

  @OnBothEngines
  void aChareThatSendsItselfIsToldToSendItsProxy(Rig rig) {
    rig.assertFails(job -> rig.tell(rig.puppets(1).at(0), me -> me.self().take(List.of(me), null)))
        .hasMessageContaining("send self(...) instead");
  }

  @Test
  void theSimulatorCatchesASharedArgumentThatIsChangedBeforeDelivery() {
    for (boolean byType : new boolean[] {false, true}) {
      Rig rig = Rig.simulated(1);
      rig.assertFails(
              job -> {
                double[] buffer = {1};
                Performer chare = rig.puppets(1).at(0);
                if (byType) {
                  chare.take(List.of(new Table(buffer)), rig.act(me -> {}));
                } else {
                  chare.lend(buffer, rig.act(me -> {}));
                }
                buffer[0] = 2;
              })
          .hasMessageContainingAll("a @NoCopy argument of Performer.", "changed after it was sent");
    }
  }

  @Test
  void theSimulatorCatchesAMulticastsReceiverThatWritesToASharedArgument() {
    Rig rig = Rig.simulated(1);
    rig.assertFails(
            job ->
                rig.puppets(3)
                    .section(2)
                    .all()
                    .lend(new double[1], rig.act(me -> ((double[]) me.held)[0]++)))
        .hasMessageContaining("Performer[2] changed a @NoCopy argument of Performer.lend");
  }

  @Test
  void theSimulatorCatchesASharedValueThatIsChangedOnItsWayToTheProgram() {
    Rig rig = Rig.simulated(1);
    rig.assertFails(
            job -> {
              Channel<Table> channel = job.channel();
              rig.tell(
                  rig.puppets(1).at(0),
                  me -> {
                    Table table = new Table(new double[1]);
                    channel.send(table);
                    table.values()[0]++;
                  });
              channel.take();
            })
        .hasMessageContaining("a @NoCopy value was changed after it was sent");
  }
}
