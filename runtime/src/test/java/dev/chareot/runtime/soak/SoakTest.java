package dev.chareot.runtime.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.observation.RunSetup;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Random programs that mix every feature, audited by a {@link Ledger}. */
class SoakTest {
  private static final long FIRST_SEED = Long.getLong("chareot.soak.first", 1);
  private static final long SEEDS = Long.getLong("chareot.soak.seeds", 500);
  private static final int RUNS_ON_REAL_WORKERS = 30;

  private static final Machine MACHINE = Machine.parse("torus:3x2", 1);
  private static final Balancer RANDOM = Balancers.named("random", SoakTest.class.getClassLoader());

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void nothingIsLostDoubledOrMiscountedInTheSimulator() {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      try (Chareot chareot =
          Chareot.start(settings(seed).jvms(seed % 5 == 0 ? 2 : 1).chaos(seed))) {
        audit(chareot, seed);
      }
    }
  }

  @Test
  void nothingIsLostDoubledOrMiscountedOnRealWorkers() {
    try (Chareot chareot = Chareot.start(settings(1))) {
      LongStream.range(0, RUNS_ON_REAL_WORKERS).forEach(seed -> audit(chareot, seed));
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void nothingIsLostDoubledOrMiscountedWhenJvmsJoinLeaveAndAreLost() {
    Bookkeeper keeper = new Bookkeeper();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      Settings settings =
          new Settings()
              .workers(1 + (int) (seed % 2))
              .jvms(seed % 7 == 0 ? 8 : 3)
              .balancer(RANDOM)
              .balanceEvery(2);
      if (seed % 3 == 0) {
        settings.machine(MACHINE);
      }
      if (seed % 5 < 2) {
        settings.levelsAbove(0);
      }
      try (Chareot chareot =
          Chareot.start(settings.checkpointEvery(1).observer(keeper).chaos(seed))) {
        audit(chareot, seed, keeper);
      }
    }
    System.out.println(SEEDS + " seeds: " + keeper.events);
    assertThat(keeper.events)
        .containsOnlyKeys(
            "joins", "leaves", "lost leaders", "lost followers", "rollbacks to a checkpoint");
  }

  /** Rolls the ledger back with the run, and counts what has happened to its JVMs. */
  private static final class Bookkeeper implements RunObserver {
    private final NavigableMap<Integer, Ledger> saved = new TreeMap<>();
    private final Map<String, Integer> events = new TreeMap<>();
    private Ledger current;
    private boolean restored;
    private boolean lost;
    private long lastMessage;
    private int jvms;

    /**
     * A JVM may be lost after a checkpoint is whole and before it is announced. No chare has run
     * since.
     */
    Ledger open(int step) {
      lastMessage = 0;
      restored = step > 0;
      saved.tailMap(step, false).clear();
      current =
          restored ? saved.computeIfAbsent(step, unannounced -> current).copy() : new Ledger();
      return current;
    }

    /**
     * What the program sends again on its way to a checkpoint is dropped, and so is not promised.
     * It must be the same again, so the program's messages count down from -1 in each attempt.
     */
    long promise(int deliveries) {
      lastMessage--;
      if (!restored) {
        current.promise(lastMessage, deliveries);
      }
      return lastMessage;
    }

    @Override
    public void runStarted(RunSetup setup) {
      jvms = setup.jvms();
    }

    @Override
    public void checkpointed(int step, long bytes, double milliseconds) {
      saved.put(step, current.copy());
    }

    @Override
    public void regrouped(RunSetup setup, int step) {
      if (!lost) {
        count(setup.jvms() > jvms ? "joins" : "leaves");
      } else if (step > 0) {
        count("rollbacks to a checkpoint");
      }
      lost = false;
      jvms = setup.jvms();
    }

    @Override
    public void warning(String message) {
      if (message.contains("--levels-above")) {
        return;
      }
      assertThat(message).startsWith("lost JVM");
      count(message.startsWith("lost JVM 0") ? "lost leaders" : "lost followers");
      lost = true;
    }

    private void count(String event) {
      events.merge(event, 1, Integer::sum);
    }
  }

  private static Settings settings(long seed) {
    return new Settings()
        .machine(MACHINE)
        .workers(2 + Math.floorMod(seed, 3))
        .balancer(RANDOM)
        .balanceEvery(1 + Math.floorMod(seed, 2))
        .seed(seed);
  }

  private static void audit(Chareot chareot, long seed) {
    audit(chareot, seed, new Bookkeeper());
  }

  private static void audit(Chareot chareot, long seed, Bookkeeper keeper) {
    assertThatCode(
            () -> {
              RunReport<Ledger> report =
                  chareot.run(job -> populate(job, new SplittableRandom(seed), keeper));
              report.result().assertBalanced();
              assertThat(report.steps()).isEqualTo(World.STEPS);
            })
        .as("seed %d", seed)
        .doesNotThrowAnyException();
  }

  private static Ledger populate(Job job, SplittableRandom random, Bookkeeper keeper) {
    job.planSteps(World.STEPS);
    ReadOnly<Ledger> books = job.readOnly(keeper.open(job.restoredStep()));
    ChareArray<Dweller> array =
        job.createArray(
            Dweller.class,
            Shape.of(World.ARRAY_SIZE),
            i -> new RandomDweller(books, RandomDweller.Home.ARRAY, random.nextLong()));
    Map<Long, RandomDweller> first = new HashMap<>();
    for (long key : new long[] {World.LASTING_KEY, random.nextLong(), random.nextLong()}) {
      first.put(key, new RandomDweller(books, RandomDweller.Home.MAP, random.nextLong()));
    }
    World world = new World(array, job.createMap(Dweller.class, first), array.section(0, 1, 3));
    array.all().start(world, keeper.promise(World.ARRAY_SIZE));
    first.keySet().forEach(key -> world.map().at(key).start(world, keeper.promise(1)));
    return books.get();
  }
}
