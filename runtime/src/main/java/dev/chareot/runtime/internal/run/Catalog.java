package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.messaging.EntryInterface;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.Layout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** The collections of a run, and the numbers of its {@link Shared} objects. */
public final class Catalog {
  private final List<ChareCollection> collections = new CopyOnWriteArrayList<>();
  private final Map<Class<?>, ChareCollection> singles = new ConcurrentHashMap<>();
  private final List<Shared> shared = new ArrayList<>();
  private final IdentityHashMap<Shared, Integer> sharedNumbers = new IdentityHashMap<>();
  private final AtomicLong sections = new AtomicLong();
  private volatile int denseChares;

  /** Adds a collection, with a name and numbers that no other has. */
  public synchronized ChareCollection add(Run run, Class<?> entries, Layout layout) {
    EntryInterface methods = new EntryInterface(entries, run.types());
    String simpleName = entries.getSimpleName();
    long namesakes =
        collections.stream()
            .filter(other -> other.entries().type().getSimpleName().equals(simpleName))
            .count();
    String name = namesakes == 0 ? simpleName : simpleName + "#" + (namesakes + 1);
    ChareCollection collection =
        new ChareCollection(run, collections.size(), name, methods, layout, denseChares);
    denseChares = Math.addExact(denseChares, layout.denseSize());
    collections.add(collection);
    return collection;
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

  public long newSectionId() {
    return sections.getAndIncrement();
  }

  public synchronized int numberOf(Shared value) {
    Integer number = sharedNumbers.putIfAbsent(value, shared.size());
    if (number != null) {
      return number;
    }
    shared.add(value);
    return shared.size() - 1;
  }

  public synchronized Shared shared(int number) {
    return shared.get(number);
  }
}
