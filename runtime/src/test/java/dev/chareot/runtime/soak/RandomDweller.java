package dev.chareot.runtime.soak;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Priority;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import java.util.SplittableRandom;

/** A chare that, in each step, does random things and enters them in the ledger. */
final class RandomDweller extends Chare implements Dweller {
  /** Where a chare lives. */
  enum Home {
    ARRAY,
    MAP,
    SINGLE
  }

  private static final int KINDS_OF_TRAFFIC = 6;

  private final ReadOnly<Ledger> books;
  private final Home home;
  private final long name;
  private long randomState;
  private World world;

  RandomDweller(ReadOnly<Ledger> books, Home home, long name) {
    this.books = books;
    this.home = home;
    this.name = name;
    this.randomState = name;
  }

  @Override
  public void start(World given, long greeting) {
    world = given;
    message(greeting);
    if (home == Home.SINGLE) {
      sendSomething();
      destroy();
    } else {
      onResume();
    }
  }

  /** An heir knows the world already, since a greeting could reach its predecessor. */
  @Override
  protected void onCreate() {
    if (world != null) {
      onResume();
    }
  }

  @Override
  protected void onResume() {
    if (currentStep() == World.STEPS) {
      return;
    }
    sendSomething();
    if (home == Home.MAP && oneIn(3)) {
      insertChild();
    }
    if (isMortal() && oneIn(3)) {
      die();
    } else {
      endStep();
    }
  }

  @Override
  public void message(long number) {
    books.get().delivered(number, name, false);
    perhapsMove();
  }

  @Override
  public void broadcast(long number) {
    books.get().delivered(number, name, isMortal());
    perhapsMove();
  }

  @Override
  public void poll(World known, long number) {
    message(number);
    String reduction = "poll " + number;
    Dweller receiver = known.array().at((int) (number % World.ARRAY_SIZE));
    known
        .section()
        .contribute(
            (int) number,
            Reducers.SUM_LONG,
            valueFor(reduction),
            sum -> receiver.total(reduction, sum));
  }

  @Override
  public void total(String reduction, long sum) {
    books.get().reduced(reduction, sum);
  }

  private void sendSomething() {
    Ledger ledger = books.get();
    switch (below(KINDS_OF_TRAFFIC)) {
      case 0 ->
          Priority.of(below(3) - 1L, world.array().at(below(World.ARRAY_SIZE)))
              .message(ledger.promise(1));
      case 1 -> world.map().at(World.LASTING_KEY).message(ledger.promise(1));
      case 2 -> world.array().all().broadcast(ledger.promise(World.ARRAY_SIZE));
      case 3 -> world.map().all().broadcast(ledger.promise(1));
      case 4 -> world.section().all().poll(world, ledger.promise(world.section().size()));
      default ->
          spawn(Dweller.class, new RandomDweller(books, Home.SINGLE, next()))
              .start(world, ledger.promise(1));
    }
  }

  private void insertChild() {
    long key = next();
    world.map().at(key).start(world, books.get().promise(1));
    world.map().insert(key, new RandomDweller(books, Home.MAP, key));
  }

  private void die() {
    if (oneIn(2)) {
      RandomDweller heir = new RandomDweller(books, Home.MAP, next());
      heir.world = world;
      world.map().insert(key(Long.class), heir);
    }
    destroy();
  }

  private void endStep() {
    String reduction = home + " step " + currentStep();
    Dweller receiver = world.array().at(currentStep());
    contribute(Reducers.SUM_LONG, valueFor(reduction), sum -> receiver.total(reduction, sum));
    sync();
    perhapsMove();
  }

  private long valueFor(String reduction) {
    long value = next();
    books.get().contributed(reduction, value);
    return value;
  }

  private boolean isMortal() {
    return home == Home.MAP && key(Long.class) != World.LASTING_KEY;
  }

  private void perhapsMove() {
    if (oneIn(8)) {
      migrateTo(below(processors()));
    }
  }

  private boolean oneIn(int chances) {
    return below(chances) == 0;
  }

  private int below(int bound) {
    return Math.floorMod(next(), bound);
  }

  private long next() {
    randomState = new SplittableRandom(randomState).nextLong();
    return new SplittableRandom(~randomState).nextLong();
  }
}
