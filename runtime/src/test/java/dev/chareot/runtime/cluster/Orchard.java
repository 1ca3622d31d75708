package dev.chareot.runtime.cluster;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Counter;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/**
 * A program that has some of everything under way at each balancing point. The golden checkpoint
 * names its classes, so they must keep their names.
 */
public final class Orchard implements Program<Orchard.Harvest> {
  static final int TREES = 8;
  static final int STEPS = 12;

  /** Messages wait for it until the last step is over. */
  private static final Shelf LATE_SHELF = new Shelf(Season.AUTUMN, 99);

  /** The same under any mapping, number of JVMs or restart. */
  public record Harvest(List<Long> yields, double sap, long picked, long stored, long weighed) {}

  enum Season {
    SPRING {
      @Override
      long growth() {
        return 3;
      }
    },
    AUTUMN;

    long growth() {
      return 1;
    }
  }

  record Shelf(Season season, int number) {}

  interface Tree {
    void pollen(int step, int side, long[] grains);

    void shade(int step, long total);

    void rest();

    void report(Callback<Double> sap);
  }

  interface Store {
    void put(long fruit);

    void report(Callback<Long> total);
  }

  record Grove(
      ReadOnly<Integer> steps,
      Channel<Long> yields,
      Group<Store> baskets,
      Group<Store> barns,
      ChareMap<Shelf, Store> shelves,
      Counter fruit) {}

  static final class StoreChare extends Chare implements Store {
    private final AtomicLong held = new AtomicLong();

    @Override
    public void put(long fruit) {
      held.addAndGet(fruit);
    }

    @Override
    public void report(Callback<Long> total) {
      contribute(Reducers.SUM_LONG, held.get(), total);
    }
  }

  static final class Picker extends Chare implements Store {
    private long held;

    @Override
    public void put(long fruit) {
      held += fruit;
    }

    @Override
    public void report(Callback<Long> total) {
      total.send(held);
    }
  }

  static final class TreeChare extends Chare implements Tree {
    private final Gather<long[]> pollen = gather(2, this::grow);
    private final Map<Season, Long> grown = new EnumMap<>(Season.class);
    private final Set<Season> seen = EnumSet.noneOf(Season.class);
    private final Grove grove;
    private final Random weather;
    private Section<Tree> evens;
    private Store picker;
    private long height;
    private long shade;
    private transient long[] cache = {0};

    TreeChare(Grove grove, int index) {
      this.grove = grove;
      this.weather = new Random(index);
      this.height = index;
    }

    @Override
    protected void onCreate() {
      evens = array(Tree.class).section(0, 2, 4, 6);
      picker = spawn(Store.class, new Picker());
      atQuiescence(self(Tree.class)::rest);
      grove.shelves().at(LATE_SHELF).put(index());
      onResume();
    }

    @Override
    protected void afterMove() {
      cache = new long[] {0};
    }

    @Override
    protected void onResume() {
      if (currentStep() > 0 && index() % 2 == 1) {
        // The others gave theirs before the point, so a reduction is always unfinished at it.
        contribute(Reducers.SUM_LONG, height, grove.yields());
      }
      if (currentStep() < grove.steps().get()) {
        ChareArray<Tree> trees = array(Tree.class);
        trees.at((index() + 1) % TREES).pollen(currentStep(), 0, new long[] {height});
        trees.at((index() + TREES - 1) % TREES).pollen(currentStep(), 1, new long[] {height});
        pollen.expect(currentStep());
      }
    }

    @Override
    public void pollen(int step, int side, long[] grains) {
      pollen.add(step, side, grains);
    }

    private void grow(int step, List<long[]> grains) {
      Season season = step % 2 == 0 ? Season.SPRING : Season.AUTUMN;
      cache[0] = grains.get(0)[0] + 2 * grains.get(1)[0];
      height = (cache[0] + season.growth() + weather.nextInt(10)) % 1000;
      grown.merge(season, height, Long::sum);
      seen.add(season);
      grove.baskets().local(StoreChare.class).put(height);
      grove.barns().local(StoreChare.class).put(height);
      grove.shelves().at(new Shelf(season, index() % 3)).put(height);
      grove.fruit().add(1);
      picker.put(height);
      if (index() == 0) {
        evens.all().shade(step, height);
      }
      if (index() % 2 == 0) {
        contribute(Reducers.SUM_LONG, height, grove.yields());
      }
      declareLoad(1 + index());
      sync();
    }

    @Override
    public void shade(int step, long total) {
      shade += total * (step + 1);
    }

    @Override
    public void rest() {
      picker.report(grove.baskets().at(0)::put);
    }

    @Override
    public void report(Callback<Double> sap) {
      long all = grown.values().stream().mapToLong(each -> each).sum();
      contribute(Reducers.EXACT_SUM, (all + shade + seen.size()) / 7.0, sap);
    }
  }

  private final IntConsumer onYield;

  public Orchard() {
    this(step -> {});
  }

  /** The listener hears how many yields the program has taken. */
  Orchard(IntConsumer onYield) {
    this.onYield = onYield;
  }

  @Override
  public Harvest run(Job job) {
    int steps = job.requestedSteps().orElse(STEPS);
    job.planSteps(steps);
    Grove grove = plant(job, steps);
    ChareArray<Tree> trees =
        job.createArray(Tree.class, Shape.of(TREES), index -> new TreeChare(grove, index));
    job.out().println("planted");
    List<Long> yields = new ArrayList<>();
    while (yields.size() < steps) {
      yields.add(grove.yields().take());
      onYield.accept(yields.size());
    }
    grove.shelves().insert(LATE_SHELF, new StoreChare());
    job.awaitQuiescence();
    yields.sort(null);
    job.out().println("grown");
    return new Harvest(
        yields,
        job.<Double>ask(trees.all()::report).join(),
        job.<Long>ask(grove.baskets().all()::report).join()
            + job.<Long>ask(grove.barns().all()::report).join(),
        job.<Long>ask(grove.shelves().all()::report).join(),
        weigh(job, yields));
  }

  private static Grove plant(Job job, int steps) {
    Map<Shelf, StoreChare> shelves = new HashMap<>();
    for (int shelf = 0; shelf < 6; shelf++) {
      shelves.put(
          new Shelf(shelf % 2 == 0 ? Season.SPRING : Season.AUTUMN, shelf % 3), new StoreChare());
    }
    return new Grove(
        job.readOnly(steps),
        job.channel(),
        job.createGroup(Store.class, processor -> new StoreChare()),
        job.createJvmGroup(Store.class, jvm -> new StoreChare()),
        job.createMap(Store.class, shelves),
        job.counter("orchard.fruit", "Fruit"));
  }

  interface Scale {
    void weigh(ReadOnly<List<Long>> yields, Group<Store> pans, Callback<Long> total);
  }

  static final class ScaleChare extends Chare implements Scale {
    @Override
    public void weigh(ReadOnly<List<Long>> yields, Group<Store> pans, Callback<Long> total) {
      pans.local(StoreChare.class).put(1);
      contribute(Reducers.SUM_LONG, yields.get().get(index() % yields.get().size()), total);
    }
  }

  /** Everything here is made long after the setup. */
  private static long weigh(Job job, List<Long> yields) {
    ReadOnly<List<Long>> shared = job.readOnly(List.copyOf(yields));
    Group<Store> pans = job.createGroup(Store.class, processor -> new StoreChare());
    ChareArray<Scale> scales =
        job.createArray(Scale.class, Shape.of(TREES), index -> new ScaleChare());
    ChareArray<Scale> spares = job.createBoundArray(Scale.class, scales, index -> new ScaleChare());
    long weight = job.<Long>ask(total -> spares.all().weigh(shared, pans, total)).join();
    return weight + job.<Long>ask(pans.all()::report).join();
  }
}
