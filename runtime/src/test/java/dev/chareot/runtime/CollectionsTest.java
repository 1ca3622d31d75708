package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectionsTest {
  interface Counter {
    void report(Callback<Long> to);
  }

  /** Holds what could never move, as a member of a group may. */
  static final class LocalCounter extends Chare implements Counter {
    final LongAdder count = new LongAdder();

    @Override
    public void report(Callback<Long> to) {
      to.send(count.sum());
    }
  }

  @OnBothEngines
  void arraysOfOneToSixDimensionsDeliverByCoordinates(Rig rig) {
    rig.run(
        job -> {
          for (int dimensions = 1; dimensions <= 6; dimensions++) {
            int[] extents = new int[dimensions];
            Arrays.fill(extents, 2);
            ChareArray<Performer> chares =
                job.createArray(Performer.class, Shape.of(extents), i -> new Puppet());
            int[] corner = new int[dimensions];
            corner[dimensions - 1] = 1;
            assertThat(rig.ask(chares.at(corner), Puppet::index)).isEqualTo(1 << (dimensions - 1));
            Channel<Long> count = job.channel();
            rig.tell(chares.all(), me -> me.contribute(Reducers.SUM_LONG, 1L, count));
            assertThat(count.take()).isEqualTo(1L << dimensions);
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"BLOCK, 001122334455", "ROUND_ROBIN, 012345012345"})
  void placementGivesTheFirstMapping(Placement placement, String processors) {
    assertThat(firstMapping(placement)).isEqualTo(processors);
  }

  @Test
  void randomPlacementShufflesEqualShares() {
    String dealt = firstMapping(Placement.RANDOM);
    assertThat(dealt).isNotEqualTo(firstMapping(Placement.BLOCK));
    assertThat(dealt.toCharArray()).containsExactlyInAnyOrder("001122334455".toCharArray());
  }

  @OnBothEngines
  void aMessageWaitsForItsChareToBeInserted(Rig rig) {
    rig.run(
        job -> {
          ChareMap<Index, Performer> chares = job.createMap(Performer.class, Map.of());
          Index key = Index.of(-3, 1_000_000, 7);
          chares.at(key).receive(5);
          chares.insert(key, new Puppet());
          assertThat(rig.receivedBy(chares.at(Index.of(-3, 1_000_000, 7)))).containsExactly(5L);
          Index found = rig.ask(chares.at(key), me -> me.key(Index.class));
          assertThat(found).isEqualTo(key);
        });
  }

  @OnBothEngines
  void aBroadcastReachesTheInsertedAndNotTheDeleted(Rig rig) {
    RunReport<?> report =
        rig.run(
            job -> {
              ChareMap<Integer, Performer> chares = rig.puppetMap(3);
              rig.tell(
                  chares.at(1),
                  me -> {
                    me.<Integer, Performer>map(Performer.class).insert(9, new Puppet());
                    me.destroy();
                  });
              job.awaitQuiescence();
              Channel<List<Integer>> keys = job.channel();
              rig.tell(
                  chares.all(),
                  me -> me.contribute(Reducers.concat(), List.of(me.key(Integer.class)), keys));
              assertThat(keys.take()).containsExactlyInAnyOrder(0, 2, 9);
            });
    assertThat(report.chares()).isEqualTo(4);
  }

  @OnBothEngines
  void anInsertionWaitsForTheHolderOfItsKeyToBeDeleted(Rig rig) {
    rig.run(
        job -> {
          ChareMap<Integer, Performer> chares = rig.puppetMap(1);
          rig.tell(
              chares.at(0),
              me -> {
                me.receive(1);
                chares.insert(0, new Puppet(rig.act(heir -> heir.receive(2))));
                rig.tell(me.self(), Puppet::destroy);
                me.changeWorker();
              });
          assertThat(rig.receivedBy(chares.at(0))).containsExactly(2L);
        });
  }

  @OnBothEngines
  void boundArraysMoveTogether(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> leaders = rig.puppets(3);
          ChareArray<Performer> followers =
              job.createBoundArray(Performer.class, leaders, i -> new Puppet());
          rig.tell(
              followers.at(0),
              me -> {
                me.pin(true);
                me.migrateTo(5);
              });
          job.awaitQuiescence();
          assertThat(rig.ask(leaders.at(0), Puppet::processor)).isEqualTo(5);
          rig.tell(leaders.at(0), me -> me.migrateTo(3));
          job.awaitQuiescence();
          assertThat(rig.ask(followers.at(0), Puppet::processor)).isEqualTo(3);
        });
  }

  @OnBothEngines
  void aGroupHasALocalMemberOnEveryProcessor(Rig rig) {
    rig.run(
        job -> {
          Group<Counter> group = job.createGroup(Counter.class, processor -> new LocalCounter());
          rig.tell(
              rig.pinnedPuppets(2 * Rig.PROCESSORS).all(),
              me -> group.local(LocalCounter.class).count.add(me.index()));
          job.awaitQuiescence();
          assertThat(group.size()).isEqualTo(Rig.PROCESSORS);
          for (int processor = 0; processor < Rig.PROCESSORS; processor++) {
            assertThat(job.<Long>ask(group.at(processor)::report).join())
                .isEqualTo(4L * processor + 1);
          }
        });
  }

  @OnBothEngines
  void everyWorkerSharesAPerJvmMember(Rig rig) {
    rig.run(
        job -> {
          Group<Counter> group = job.createJvmGroup(Counter.class, jvm -> new LocalCounter());
          rig.tell(rig.puppets(10).all(), me -> group.local(LocalCounter.class).count.increment());
          job.awaitQuiescence();
          Channel<Long> counts = job.channel();
          group.all().report(counts);
          assertThat(Rig.take(counts, group.size()).stream().mapToLong(count -> count).sum())
              .isEqualTo(10);
        });
  }

  @OnBothEngines
  void idleWorkersStealSingleChares(Rig rig) {
    int children = 30;
    RunReport<?> report =
        rig.run(
            job -> {
              Channel<Integer> starts = job.channel();
              rig.tell(
                  job.spawn(Performer.class, new Puppet()),
                  me -> {
                    for (int i = 0; i < children; i++) {
                      me.spawn(
                          Performer.class,
                          new Puppet(
                              rig.act(
                                  child -> {
                                    starts.send(child.processor() * Rig.WORKERS / Rig.PROCESSORS);
                                    child.destroy();
                                  })));
                    }
                  });
              assertThat(Rig.take(starts, children)).contains(0, 1, 2);
            });
    assertThat(report.chares()).isEqualTo(1 + children);
  }

  @OnBothEngines
  void aMessageFollowsASingleChareThatIsStolen(Rig rig) {
    rig.run(
        job -> {
          Channel<Integer> replies = job.channel();
          rig.tell(
              rig.puppets(1).at(0),
              me ->
                  IntStream.range(0, 20)
                      .forEach(
                          i ->
                              rig.tell(
                                  me.spawn(Performer.class, new Puppet()),
                                  child -> replies.send(i))));
          assertThat(Rig.take(replies, 20))
              .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 20).boxed().toList());
        });
  }

  @Test
  void theOrderOfAMapsFirstCharesDoesNotChangeASimulatedRun() {
    assertThat(startingOrder(List.of(1, 2, 3, 4, 5, 6)))
        .hasSize(6)
        .isEqualTo(startingOrder(List.of(6, 5, 4, 3, 2, 1)));
  }

  private static List<Integer> startingOrder(List<Integer> keys) {
    Rig rig = Rig.simulated(1);
    List<Integer> started = new ArrayList<>();
    rig.run(
        job -> {
          Map<Integer, Puppet> first = new LinkedHashMap<>();
          keys.forEach(key -> first.put(key, new Puppet(rig.act(me -> started.add(key)))));
          job.createMap(Performer.class, first);
        });
    return started;
  }

  private static String firstMapping(Placement placement) {
    Rig rig = Rig.simulated(1);
    rig.settings().placement(placement);
    StringBuilder processors = new StringBuilder();
    rig.run(
        job -> {
          ChareArray<Performer> chares = rig.pinnedPuppets(12);
          IntStream.range(0, 12)
              .forEach(i -> processors.append(rig.ask(chares.at(i), Puppet::processor).intValue()));
        });
    return processors.toString();
  }

  interface Seed {}

  static final class SeedChare extends Chare implements Seed {
    private final Group<Performer> group;
    private final Callback<Boolean> found;

    SeedChare(Group<Performer> group, Callback<Boolean> found) {
      this.group = group;
      this.found = found;
    }

    @Override
    protected void onCreate() {
      found.send(group.local(Puppet.class) != null);
    }
  }

  @OnBothEngines
  void aChareThatIsSpawnedRightAfterAGroupFindsItsLocalMember(Rig rig) {
    rig.run(
        job -> {
          Group<Performer> group =
              job.createGroup(Performer.class, InPlace.factory(processor -> new Puppet()));
          assertThat(
                  job.<Boolean>ask(found -> job.spawn(Seed.class, new SeedChare(group, found)))
                      .join())
              .isTrue();
        });
  }
}
