package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.FirstMapping;
import dev.chareot.runtime.internal.naming.Layout;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;

/** The collections of a run. */
public final class Catalog {
  private final List<ChareCollection> collections = new CopyOnWriteArrayList<>();
  private final Map<Class<?>, ChareCollection> singles = new ConcurrentHashMap<>();
  private final List<ChareCollection> made = new CopyOnWriteArrayList<>();
  private volatile int denseChares;

  /** Adds a collection, with a name and numbers that no other has. */
  public synchronized ChareCollection add(Run run, Class<?> entries, Layout layout) {

    String simpleName = entries.getSimpleName();
    long namesakes =
        collections.stream()
            .filter(other -> other.entries().type().getSimpleName().equals(simpleName))
            .count();
    String name = namesakes == 0 ? simpleName : simpleName + "#" + (namesakes + 1);
    ChareCollection collection =
        new ChareCollection(run, collections.size(), name, entries, layout, denseChares);
    denseChares = Math.addExact(denseChares, layout.denseSize());
    collections.add(collection);
    if (!collection.holdsSingles()) {
      made.add(collection);
    }
    return collection;
  }

  ChareCollection addArray(Run run, Class<?> entries, Shape shape) {
    Configuration settings = run.configuration();
    long seed = settings.seed() + made.size();
    IntUnaryOperator placement =
        FirstMapping.of(settings.placement(), shape.size(), run.machine().processors(), seed);
    return add(run, entries, new Layout.Dense(shape, placement, null));
  }

  ChareCollection addBound(Run run, Class<?> entries, ChareCollection leader) {
    Layout.Dense layout = (Layout.Dense) leader.layout();
    ChareCollection bound =
        add(run, entries, new Layout.Dense(layout.shape(), layout.placement(), leader));
    leader.bind(bound);
    return bound;
  }

  /**
   * The collections that the program has made. Unlike those of single chares, they have one order
   * in every JVM.
   */
  public List<ChareCollection> made() {
    return made;
  }

  public int ordinalOf(ChareCollection collection) {
    return made.indexOf(collection);
  }

  /** The program's collections in a few words. */
  String outline() {
    return made.stream().map(ChareCollection::outline).toList().toString();
  }

  /** The collection that holds every single chare with these entry methods. */
  public ChareCollection singles(Run run, Class<?> entries) {
    ChareCollection known = singles.get(entries);
    return known != null
        ? known
        : singles.computeIfAbsent(entries, type -> add(run, type, new Layout.Singles()));
  }

  public List<ChareCollection> collections() {
    return collections;
  }

  /** How many chares of dense collections have a {@linkplain Address#denseNumber number}. */
  public int denseChares() {
    return denseChares;
  }

  public Address addressOf(int denseNumber) {
    for (ChareCollection collection : collections) {
      int index = denseNumber - collection.firstNumber();
      if (index < collection.layout().denseSize()) {
        return Address.dense(collection, index);
      }
    }
    throw new IndexOutOfBoundsException(denseNumber);
  }
}
