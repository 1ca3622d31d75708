package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.transport.Tree;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Races that other runtimes have shipped. Each test fails if its defence is taken out. */
class RacesTest {
  private static final int SEEDS = 100;
  private static final int CHARES = 6;
  private static final int ROUNDS = 4;

  /** One simulated run. */
  private interface Race {
    void run(TappedSimulator simulator, Rig rig, Job job);
  }

  @Test
  void aStaleLocationUpdateFormsNoForwardingCycle() {
    forEverySeed(
        (simulator, rig, job) -> {
          Performer rover = rig.pinnedPuppets(1).at(0);
          Collection<Integer> hops = simulator.countHops();
          for (int move = 0; move < ROUNDS; move++) {
            rig.tell(rover, Puppet::changeWorker);
            rover.receive(move);
          }
          job.awaitQuiescence();
          simulator.evictAllHints();
          assertThat(rig.receivedBy(rover)).containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
          // A move makes two locations; a message follows each once at most, and may then go home.
          assertThat(Collections.max(hops)).isLessThanOrEqualTo(1 + 4 * ROUNDS);
        });
  }

  @Test
  void aChareIsFoundAfterEveryHintIsEvicted() {
    forEverySeed(
        (simulator, rig, job) -> {
          Performer rover = rig.pinnedPuppets(1).at(0);
          rig.tell(rover, Puppet::changeWorker);
          job.awaitQuiescence();
          simulator.evictAllHints();
          assertThat(rig.ask(rover, Puppet::processor)).isEqualTo(2);
        });
  }

  @Test
  void aForwardedMessageRepairsItsSendersHint() {
    int messages = 20;
    int directHops = 2;
    forEverySeed(
        (simulator, rig, job) -> {
          ChareArray<Performer> chares = rig.pinnedPuppets(CHARES);
          rig.tell(chares.at(0), Puppet::changeWorker);
          job.awaitQuiescence();
          Collection<Integer> hops = simulator.countHops();
          for (int i = 0; i < messages; i++) {
            rig.tell(chares.at(CHARES - 1), me -> chares.at(0).receive(1));
            job.awaitQuiescence();
          }
          // The simulator evicts a hint now and then, so a few more than the first may go by the
          // home.
          assertThat(hops.stream().filter(count -> count > directHops).count())
              .isBetween(1L, messages / 4L);
        });
  }

  @Test
  void aRecreatedIndexNeverGetsItsPredecessorsMessages() {
    for (long seed = 1; seed <= SEEDS; seed++) {
      Rig rig = Rig.simulated(seed);
      rig.assertFails(
              job -> {
                ChareArray<Performer> chares = rig.puppets(CHARES);
                rig.tell(
                    chares.at(0),
                    me -> {
                      me.self().receive(1);
                      chares.insert(0, new Puppet());
                      me.destroy();
                    });
              })
          .hasMessageContaining(
              "a call to receive was sent to Performer[0], which had been deleted");
    }
  }

  @Test
  void aMigratingChareGetsEachBroadcastOnce() {
    forEverySeed(
        (simulator, rig, job) -> {
          ChareArray<Performer> chares = rig.puppets(CHARES);
          for (int round = 0; round < ROUNDS; round++) {
            rig.tell(chares.all(), Puppet::changeWorker);
            chares.all().receive(round);
          }
          for (int i = 0; i < CHARES; i++) {
            assertThat(rig.receivedBy(chares.at(i))).containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
          }
        });
  }

  @Test
  void noContributionIsLostInMigration() {
    forEverySeed(
        (simulator, rig, job) -> {
          Channel<Long> sums = job.channel();
          ChareArray<Performer> chares = rig.puppets(CHARES);
          for (int round = 0; round < ROUNDS; round++) {
            rig.tell(
                chares.all(),
                me -> {
                  me.receive(0);
                  me.contribute(Reducers.SUM_LONG, (long) me.received.size(), sums);
                  me.changeWorker();
                });
          }
          assertThat(Rig.take(sums, ROUNDS)).containsExactlyInAnyOrder(6L, 12L, 18L, 24L);
        });
  }

  @Test
  void aChareInsertedByAMemberDuringAReductionIsCountedInIt() {
    forEverySeed(
        (simulator, rig, job) -> {
          Channel<Long> sums = job.channel();
          ChareMap<Integer, Performer> chares = rig.puppetMap(CHARES);
          for (int key = 0; key < CHARES; key++) {
            rig.tell(
                chares.at(key),
                me -> {
                  chares.insert(
                      CHARES + me.key(Integer.class),
                      new Puppet(
                          rig.act(child -> child.contribute(Reducers.SUM_LONG, 100L, sums))));
                  me.contribute(Reducers.SUM_LONG, 1L, sums);
                });
          }
          assertThat(sums.take()).isEqualTo(101L * CHARES);
        });
  }

  @Test
  void aChareInsertedByAnOutsiderDuringAReductionJoinsTheNext() {
    forEverySeed(
        (simulator, rig, job) -> {
          Channel<Long> sums = job.channel();
          ChareMap<Integer, Performer> chares = rig.puppetMap(2);
          Consumer<Puppet> countMe = me -> me.contribute(Reducers.SUM_LONG, 1L, sums);
          rig.tell(chares.at(0), countMe);
          job.awaitQuiescence();
          chares.insert(2, new Puppet());
          rig.tell(chares.at(1), countMe);
          assertThat(sums.take()).isEqualTo(2);
          rig.tell(chares.all(), countMe);
          assertThat(sums.take()).isEqualTo(3);
        });
  }

  @Test
  void aChareDeletedDuringAReductionIsNotWaitedFor() {
    forEverySeed(
        (simulator, rig, job) -> {
          Channel<Long> sums = job.channel();
          rig.tell(
              rig.puppets(CHARES).all(),
              me -> {
                if (me.index() % 2 == 0) {
                  me.contribute(Reducers.SUM_LONG, 1L, sums);
                }
                me.destroy();
              });
          assertThat(sums.take()).isEqualTo(CHARES / 2);
        });
  }

  @Test
  void quiescenceIsNeverDeclaredEarly() {
    int laps = 5;
    forEverySeed(
        (simulator, rig, job) -> {
          ChareArray<Performer> chares = rig.puppets(CHARES);
          AtomicInteger handled = new AtomicInteger();
          SplittableRandom random = new SplittableRandom(1);
          for (int lap = 1; lap <= laps; lap++) {
            relay(rig, chares, random, handled, ROUNDS);
            job.awaitQuiescence();
            assertThat(handled).hasValue(lap * ((2 << ROUNDS) - 1));
          }
        });
  }

  @Test
  void aCheckThatBeganBeforeTheProgramsLastMessageProvesNothing() {
    forEverySeed(
        (simulator, rig, job) -> {
          ChareArray<Performer> chares = rig.pinnedPuppets(CHARES);
          AtomicInteger handled = new AtomicInteger();
          for (int ticks = 0; ticks < 40; ticks++) {
            simulator.send(Tree.ROOT, List.of(new QuiescenceDetector.LivenessCheck()));
            AtomicInteger left = new AtomicInteger(ticks);
            simulator.pauseUntil(() -> left.decrementAndGet() < 0);
            rig.tell(chares.at(ticks % CHARES), me -> handled.incrementAndGet());
            job.awaitQuiescence();
            assertThat(handled).hasValue(ticks + 1);
          }
        });
  }

  @Test
  void aMigrationThatNeverFinishesEndsTheRunAndNamesItsChare() {
    TappedSimulator simulator = new TappedSimulator(1);
    Rig rig = simulator.rig();
    rig.settings().balanceEvery(1).balancer(problem -> Mapping.of(Rig.PROCESSORS - 1));
    simulator.loseMigrations();
    assertThatThrownBy(
            () ->
                simulator.run(
                    job -> {
                      job.createArray(
                          Performer.class,
                          Shape.of(1),
                          i -> new Puppet.Stepping(2, rig.act(Puppet::sync)));
                      job.channel().take();
                    }))
        .hasMessageContaining("no migration has finished for 5 minutes")
        .hasMessageContaining("the balancing point waits for: Performer[0]");
  }

  @Test
  void aMigrationIsGivenFiveMinutesThoughEarlierOnesHaveFinished() {
    TappedSimulator simulator = new TappedSimulator(1);
    simulator.withoutFaults();
    Rig rig = simulator.rig();
    rig.settings()
        .balanceEvery(1)
        .balancer(
            problem -> {
              if (problem.step() == 1) {
                return Mapping.of(Rig.PROCESSORS - 1);
              }
              simulator.loseMigrations();
              return Mapping.of(0);
            });
    assertThatThrownBy(
            () ->
                simulator.run(
                    job -> {
                      job.createArray(
                          Performer.class,
                          Shape.of(1),
                          i -> new Puppet.Stepping(3, rig.act(Puppet::sync)));
                      job.channel().take();
                    }))
        .hasMessageContaining("no migration has finished for 5 minutes");
    assertThat(Duration.ofNanos(simulator.peekNanos()).toMinutes()).isEqualTo(5);
  }

  /** Sends a message to a random chare, which sends two more, down to a depth. */
  private static void relay(
      Rig rig,
      ChareArray<Performer> chares,
      SplittableRandom random,
      AtomicInteger handled,
      int depth) {
    rig.tell(
        chares.at(random.nextInt(CHARES)),
        me -> {
          handled.incrementAndGet();
          for (int branch = 0; depth > 0 && branch < 2; branch++) {
            relay(rig, chares, random, handled, depth - 1);
          }
        });
  }

  private static void forEverySeed(Race race) {
    for (long seed = 1; seed <= SEEDS; seed++) {
      TappedSimulator simulator = new TappedSimulator(seed);
      assertThatCode(() -> simulator.run(job -> race.run(simulator, simulator.rig(), job)))
          .as("seed " + seed)
          .doesNotThrowAnyException();
    }
  }
}
