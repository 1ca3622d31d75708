package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.internal.messaging.EntryInterface;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.run.Shared;
import dev.chareot.runtime.internal.serialization.objects.StableNames;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What every worker knows of a collection. */
public final class ChareCollection implements Shared {
  private final Run run;
  private final int id;
  private final String name;
  private final EntryInterface entries;
  private final Layout layout;
  private final int firstNumber;
  private final List<ChareCollection> followers = new CopyOnWriteArrayList<>();

  public ChareCollection(
      Run run, int id, String name, Class<?> entries, Layout layout, int firstNumber) {
    this.run = run;
    this.id = id;
    this.name = name;
    this.layout = layout;
    this.firstNumber = firstNumber;
    this.entries = new EntryInterface(this, entries);
    if (run.isPortable()) {
      // This JVM must trust the jars of the parameters' types before a message names one.
      this.entries.forEachParameter(run.types().declared()::problemsOf);
    }
  }

  public Run run() {
    return run;
  }

  public int id() {
    return id;
  }

  public EntryInterface entries() {
    return entries;
  }

  public Layout layout() {
    return layout;
  }

  /** Where this collection's indices start in the numbering of all dense chares. */
  public int firstNumber() {
    return firstNumber;
  }

  public boolean movable() {
    return !(layout instanceof Layout.Fixed);
  }

  public boolean holdsSingles() {
    return layout instanceof Layout.Singles;
  }

  /** The first of the arrays that are bound together, or else this collection. */
  public ChareCollection leader() {
    return layout instanceof Layout.Dense dense && dense.leader() != null ? dense.leader() : this;
  }

  /** The arrays bound to this one, if it is a leader. */
  public List<ChareCollection> followers() {
    return followers;
  }

  public void bind(ChareCollection follower) {
    followers.add(follower);
  }

  /** This in a few words, which checkpoints hold. A group's size is the machine's affair. */
  public String outline() {
    return StableNames.labelOf(entries.type())
        + (layout instanceof Layout.Dense array ? " " + array.shape() : "");
  }

  /** The one collection of a kind with these entry methods, preferring this one. */
  public ChareCollection find(Class<?> type, Class<? extends Layout> kind) {
    if (matches(type, kind)) {
      return this;
    }
    List<ChareCollection> found =
        run.catalog().collections().stream().filter(other -> other.matches(type, kind)).toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "the run has %d such collections of %s, not one; pass this chare the handle"
              .formatted(found.size(), type.getSimpleName()));
    }
    return found.get(0);
  }

  private boolean matches(Class<?> type, Class<? extends Layout> kind) {
    return entries.type().equals(type) && kind.isInstance(layout);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /**
   * The same in every JVM and every run, for a proxy may be part of a key, and a seed must replay.
   */
  @Override
  public int hashCode() {
    return entries.type().getName().hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
