package dev.chareot.runtime.internal.model;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The description of a collection, which is the same on every worker: its name, its entry methods
 * and its layout.
 */
public final class ChareCollection implements SharedHandle {
  private final CollectionRegistry registry;

  private final int id;
  private final String name;
  private final Class<?> entryType;
  private final EntryTable entryTable;
  private final CollectionLayout layout;
  private final List<ChareCollection> followers = new CopyOnWriteArrayList<>();

  // Not volatile, as every message reads it: it changes only while there are no workers.
  private int firstNumber;

  ChareCollection(
      CollectionRegistry registry,
      int id,
      String name,
      Class<?> entryType,
      CollectionLayout layout,
      Function<ChareCollection, EntryTable> entryTables) {
    this.registry = registry;

    this.id = id;
    this.name = name;
    this.entryType = entryType;
    this.layout = layout;
    this.firstNumber = registry.denseChares();
    this.entryTable = entryTables.apply(this);
  }

  public Roster roster() {
    return registry.roster();
  }

  public int id() {
    return id;
  }

  /** The interface that declares the entry methods. */
  public Class<?> entryType() {
    return entryType;
  }

  public EntryTable entryTable() {
    return entryTable;
  }

  public CollectionLayout layout() {
    return layout;
  }

  /** Where this collection's indices start in the numbering of all dense chares. */
  public int firstNumber() {
    return firstNumber;
  }

  void renumberFrom(int number) {
    firstNumber = number;
  }

  public boolean movable() {
    return !(layout instanceof CollectionLayout.Fixed);
  }

  public boolean holdsSingles() {
    return layout instanceof CollectionLayout.Singles;
  }

  /** The first of the arrays that are bound together, or else this collection. */
  public ChareCollection leader() {
    return layout instanceof CollectionLayout.Dense dense && dense.leader() != null
        ? dense.leader()
        : this;
  }

  /** The arrays bound to this one, if it is a leader. */
  public List<ChareCollection> followers() {
    return followers;
  }

  void bind(ChareCollection follower) {
    followers.add(follower);
  }

  /**
   * Describes the collection in a few words, which checkpoints hold. A group's size is left out,
   * because a restart on another machine changes it.
   */
  public String outline() {
    return StableNames.labelOf(entryType)
        + (layout instanceof CollectionLayout.Dense array ? " " + array.shape() : "");
  }

  /**
   * Finds the only collection with this layout and these entry methods. This collection wins if it
   * matches.
   */
  public ChareCollection find(Class<?> type, Class<? extends CollectionLayout> kind) {
    if (matches(type, kind)) {
      return this;
    }
    List<ChareCollection> found =
        registry.collections().stream().filter(other -> other.matches(type, kind)).toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "the run has %d such collections of %s, not one; pass this chare the handle"
              .formatted(found.size(), type.getSimpleName()));
    }
    return found.get(0);
  }

  private boolean matches(Class<?> type, Class<? extends CollectionLayout> kind) {
    return entryType.equals(type) && kind.isInstance(layout);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /**
   * The hash is the same in every JVM and every run, because a proxy may be part of a map's key,
   * and a seed must replay.
   */
  @Override
  public int hashCode() {
    return entryType.getName().hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
