package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The chares that a JVM's collections start with. The program's thread makes them, or gives their
 * factories, and the workers take them.
 */
public final class FirstChares {
  private final SerializerRegistry types;
  private final Supplier<MovableStateCheck> checks;
  private final SetupComparison comparison;
  private final Map<ChareCollection, ChareSource> sources = new ConcurrentHashMap<>();
  private final List<NewCollection> unstarted = new ArrayList<>();
  private @Nullable MovableStateCheck check;

  /** At which point of the program a collection is made. */
  public enum Stage {
    /** In the setup, which every JVM runs. */
    SETUP,
    /** In the setup of an attempt whose chares come from a checkpoint. */
    REPLAYED_SETUP,
    LATER,
    REPLAYED_LATER;

    boolean isSetup() {
      return this == SETUP || this == REPLAYED_SETUP;
    }

    boolean isReplayed() {
      return this == REPLAYED_SETUP || this == REPLAYED_LATER;
    }
  }

  /**
   * Creates an empty store.
   *
   * @param checkpoints whether the run takes any
   */
  public FirstChares(RunAttempt attempt, boolean checkpoints, SerializerRegistry types) {
    this.types = types;
    this.checks = () -> new MovableStateCheck(attempt, checkpoints, types);
    this.comparison = new SetupComparison(types);
  }

  /**
   * Adds an array or a group.
   *
   * @param stage is asked for each chare, since a constructor that sends ends the setup
   */
  public void add(
      ChareCollection collection, IntFunction<? extends Chare> factory, Supplier<Stage> stage) {
    int size = collection.layout().denseSize();
    if (factory instanceof InPlace.Factory<?> inPlace) {
      addFactory(collection, inPlace);
      holdBack(collection, size);
      return;
    }
    PrebuiltChares source = new PrebuiltChares(collection);
    sources.put(collection, source);
    for (int index = 0; index < size; index++) {
      offer(
          Resident.of(ChareAddress.dense(collection, index), factory.apply(index)),
          source,
          stage.get());
    }
    if (!collection.movable()) {
      source.growWith(factory, size, stage.get().isSetup());
    }
    holdBack(collection, size);
  }

  public void addMap(ChareCollection collection, List<Resident> chares, Stage stage) {
    PrebuiltChares source = new PrebuiltChares(collection);
    chares.forEach(chare -> offer(chare, source, stage));
    sources.put(collection, source);
    holdBack(collection, chares.size());
  }

  /** Adds the factory of a collection, which the leader's program may have made alone. */
  public void addFactory(ChareCollection collection, InPlace.Factory<?> factory) {
    types.trustOriginOf(factory.getClass());
    sources.put(collection, new InPlaceChares(collection, factory, checks));
  }

  public InPlace.@Nullable Factory<?> factoryOf(ChareCollection collection) {
    return sources.get(collection) instanceof InPlaceChares inPlace ? inPlace.factory() : null;
  }

  private synchronized void offer(Resident chare, PrebuiltChares source, Stage stage) {
    ChareCollection collection = chare.collection();
    // A replay keeps a group's members, since the checkpoint's group may be smaller.
    boolean kept =
        !(stage.isReplayed() && collection.movable()) && source.offer(chare, stage.isSetup());
    check().add(chare);
    if (!kept) {
      check().forgetChares();
    }
    // A per-JVM group is the place for what does differ between JVMs.
    boolean perJvm = collection.layout() instanceof CollectionLayout.Fixed group && group.perJvm();
    if (stage == Stage.SETUP && !perJvm) {
      Roster roster = collection.roster();
      if (kept && !roster.leads()) {
        comparison.addOwn(chare);
      } else if (!kept && roster.leads()) {
        comparison.addForeign(roster.jvmOf(chare.address().homeWorker()), chare, source);
      }
    }
  }

  private synchronized MovableStateCheck check() {
    if (check == null) {
      check = checks.get();
    }
    return check;
  }

  /** Keeps a new collection back, so that it starts together with those created next. */
  private synchronized void holdBack(ChareCollection collection, int chares) {
    check().add(collection);
    unstarted.add(new NewCollection(collection, 0, chares));
  }

  public synchronized boolean isUnstarted(ChareCollection collection) {
    return unstarted.stream().anyMatch(each -> each.collection().equals(collection));
  }

  /** Hands over the collections that have yet to start, unless their chares could not move. */
  public synchronized List<NewCollection> takeUnstarted() {
    if (unstarted.isEmpty()) {
      return List.of();
    }
    List<NewCollection> taken = List.copyOf(unstarted);
    MovableStateCheck finished = check();
    unstarted.clear();
    check = null;
    finished.require();
    return taken;
  }

  /** Returns the sorted digests of the chares that a follower's setup has made for it, once. */
  public long[] takeDigests() {
    return comparison.takeDigests();
  }

  /**
   * Compares a follower's chares with the leader's, and names one that differs and cannot be sent.
   */
  public Optional<String> reconcile(int jvm, long[] theirs) {
    return comparison.reconcile(jvm, theirs);
  }

  /**
   * Lets in the classes that saved chares may hold, though this worker will build none of those.
   */
  public void learnTypes(int worker) {
    sources.values().forEach(source -> source.learnTypes(worker));
  }

  Optional<ChareSource> sourceOf(ChareCollection collection) {
    return Optional.ofNullable(sources.get(collection));
  }
}
