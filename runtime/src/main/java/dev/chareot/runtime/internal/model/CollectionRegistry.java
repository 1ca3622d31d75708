package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Shape;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Creates and numbers the collections of a run. Any thread may use it. */
public final class CollectionRegistry {

  private final RunConfiguration settings;
  private final ToIntFunction<@Nullable Object> keyHash;
  private final Function<ChareCollection, EntryTable> entryTables;
  private final List<ChareCollection> collections = new CopyOnWriteArrayList<>();
  private final Map<Class<?>, ChareCollection> singles = new ConcurrentHashMap<>();
  private final List<ChareCollection> declared = new CopyOnWriteArrayList<>();
  private volatile int denseChares;
  private volatile Roster roster;
  private ProgramInputs inputs;

  /**
   * Makes an empty registry.
   *
   * @param keyHash hashes a map's keys, alike in every JVM
   * @param entryTables checks a new collection's interface, and returns its entry methods
   */
  public CollectionRegistry(
      RunAttempt attempt,
      RunConfiguration settings,
      ToIntFunction<@Nullable Object> keyHash,
      Function<ChareCollection, EntryTable> entryTables) {
    this.roster = attempt.roster();
    this.inputs = attempt.inputs();
    this.settings = settings;
    this.keyHash = keyHash;
    this.entryTables = entryTables;
  }

  public Roster roster() {
    return roster;
  }

  public ChareCollection addArray(Class<?> entries, Shape shape) {
    long seed = settings.seed() + declared.size();
    InitialPlacement placement = new InitialPlacement(settings.placement(), shape.size(), seed);
    return add(entries, new CollectionLayout.Dense(shape, placement, null));
  }

  public ChareCollection addBoundArray(Class<?> entries, ChareCollection leader) {
    CollectionLayout.Dense layout = (CollectionLayout.Dense) leader.layout();
    ChareCollection bound =
        add(entries, new CollectionLayout.Dense(layout.shape(), layout.placement(), leader));
    leader.bind(bound);
    return bound;
  }

  public synchronized ChareCollection addGroup(Class<?> entries, boolean perJvm) {
    return add(entries, new CollectionLayout.Fixed(new GroupMembers(groupSize(perJvm)), perJvm));
  }

  private int groupSize(boolean perJvm) {
    return perJvm ? inputs.mostJvms() : inputs.mostProcessors();
  }

  /**
   * Gives every chare its home in a new roster, and lets the groups grow. No worker may be running.
   */
  public synchronized void regroup(RunAttempt attempt) {
    roster = attempt.roster();
    inputs = attempt.inputs();
    int numbered = 0;
    for (ChareCollection collection : collections) {
      if (collection.layout() instanceof CollectionLayout.Fixed group) {
        group.members().growTo(groupSize(group.perJvm()));
      }
      collection.renumberFrom(numbered);
      numbered = plus(numbered, collection.layout());
    }
    denseChares = numbered;
  }

  public ChareCollection addMap(Class<?> entries) {
    return add(entries, new CollectionLayout.Sparse(keyHash));
  }

  /** The collection that holds every single chare with these entry methods. */
  public ChareCollection singles(Class<?> entries) {
    ChareCollection known = singles.get(entries);
    return known != null
        ? known
        : singles.computeIfAbsent(entries, type -> add(type, new CollectionLayout.Singles()));
  }

  /** Adds a collection, with a name and numbers that no other has. */
  private synchronized ChareCollection add(Class<?> entries, CollectionLayout layout) {
    String simpleName = entries.getSimpleName();
    long namesakes =
        collections.stream()
            .filter(other -> other.entryType().getSimpleName().equals(simpleName))
            .count();
    String name = namesakes == 0 ? simpleName : simpleName + "#" + (namesakes + 1);
    ChareCollection collection =
        new ChareCollection(this, collections.size(), name, entries, layout, entryTables);
    denseChares = plus(denseChares, layout);
    collections.add(collection);
    if (!collection.holdsSingles()) {
      declared.add(collection);
    }
    return collection;
  }

  private static int plus(int chares, CollectionLayout layout) {
    if ((long) chares + layout.denseSize() > Integer.MAX_VALUE) {
      throw new BadInputException(
          "the arrays and groups of a run may have %d chares in all; make each chare larger"
              .formatted(Integer.MAX_VALUE));
    }
    return chares + layout.denseSize();
  }

  /**
   * The collections that the program has made. Unlike those of single chares, they have one order
   * in every JVM.
   */
  public List<ChareCollection> declared() {
    return declared;
  }

  public int ordinalOf(ChareCollection collection) {
    return declared.indexOf(collection);
  }

  /** Describes the program's collections in a few words, so that two setups can be compared. */
  public String outline() {
    return declared.stream().map(ChareCollection::outline).toList().toString();
  }

  public List<ChareCollection> collections() {
    return collections;
  }

  /** How many chares of dense collections have a {@linkplain ChareAddress#denseNumber number}. */
  public int denseChares() {
    return denseChares;
  }

  public ChareAddress addressOf(int denseNumber) {
    for (ChareCollection collection : collections) {
      int index = denseNumber - collection.firstNumber();
      if (index < collection.layout().denseSize()) {
        return ChareAddress.dense(collection, index);
      }
    }
    throw new IndexOutOfBoundsException(denseNumber);
  }
}
