package dev.chareot.runtime.internal.serialization;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds a seeded graph of objects, with cycles and sharing, through every kind of container. */
@SuppressWarnings("JdkObsolete")
public final class RandomGraph {
  private final SplittableRandom random;
  private final List<Vertex> vertices = new ArrayList<>();
  private final List<Object> shareable = new ArrayList<>();

  /** Hashes by identity. */
  public static class Vertex implements Comparable<Vertex> {
    final int number;
    final Object[] links = new Object[2];
    Object next;

    Vertex(int number) {
      this.number = number;
    }

    @Override
    public int compareTo(Vertex other) {
      return Integer.compare(number, other.number);
    }
  }

  /** Hashes by a set of its own, badly enough for bins to become trees. */
  static final class ValuedVertex extends Vertex {
    final Set<Integer> tags = new HashSet<>();

    ValuedVertex(int number) {
      super(number);
      tags.add(number % 3);
    }

    @Override
    public int hashCode() {
      return tags.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof ValuedVertex vertex && vertex.number == number;
    }
  }

  record Wrapper(Object content, long bits) {}

  static final class OwnList extends ArrayList<Vertex> {
    Object owner;
  }

  static final class OwnSet extends HashSet<Vertex> {}

  static final class OwnMap extends TreeMap<Vertex, Object> {}

  /** A link of a chain that is written by its hook. */
  static final class Hooked implements Serializable {
    transient Object content;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(content);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      content = in.readObject();
    }
  }

  private RandomGraph(long seed) {
    this.random = new SplittableRandom(seed);
  }

  /** A graph of so many vertices, from whose root hangs a chain of this depth that leads back. */
  public static Vertex of(long seed, int size, int depth) {
    RandomGraph graph = new RandomGraph(seed);
    for (int number = 0; number < size; number++) {
      graph.vertices.add(
          graph.random.nextBoolean() ? new Vertex(number) : new ValuedVertex(number));
    }
    graph.vertices.forEach(vertex -> Arrays.setAll(vertex.links, link -> graph.link()));
    Vertex root = graph.vertices.get(0);
    Object chain = root;
    for (int level = 0; level < depth; level++) {
      chain = graph.around(chain);
    }
    root.next = chain;
    return root;
  }

  private Object around(Object inner) {
    return switch (random.nextInt(9)) {
      case 0 -> new Wrapper(inner, random.nextLong());
      case 1 -> new Object[] {inner};
      case 2 -> List.of(inner);
      case 3 -> Optional.of(inner);
      case 4 -> new HashMap<>(Map.of("inner", inner));
      case 5 -> new TreeMap<>(Map.of(1, inner));
      case 6 -> new ArrayList<>(List.of(inner));
      case 7 -> {
        Hooked hooked = new Hooked();
        hooked.content = inner;
        yield hooked;
      }
      default -> {
        Vertex vertex = new Vertex(-1);
        vertex.next = inner;
        yield vertex;
      }
    };
  }

  private Object link() {
    if (!shareable.isEmpty() && random.nextInt(6) == 0) {
      return shareable.get(random.nextInt(shareable.size()));
    }
    Object made =
        switch (random.nextInt(5)) {
          case 0 -> around(vertex());
          case 1, 2 -> collection();
          default -> map();
        };
    shareable.add(made);
    return random.nextInt(3) == 0 ? viewOf(made) : made;
  }

  private Object collection() {
    List<Vertex> members = members();
    List<Supplier<Collection<Vertex>>> kinds =
        List.of(
            ArrayList::new,
            LinkedList::new,
            Stack::new,
            ArrayDeque::new,
            HashSet::new,
            LinkedHashSet::new,
            TreeSet::new,
            () -> new TreeSet<>(Comparator.reverseOrder()),
            PriorityQueue::new,
            PriorityBlockingQueue::new,
            ConcurrentLinkedQueue::new,
            LinkedBlockingDeque::new,
            ConcurrentSkipListSet::new,
            CopyOnWriteArrayList::new,
            CopyOnWriteArraySet::new,
            ConcurrentHashMap::newKeySet,
            () -> Collections.newSetFromMap(new IdentityHashMap<>()),
            OwnList::new,
            OwnSet::new);
    Collection<Vertex> made = kinds.get(random.nextInt(kinds.size())).get();
    made.addAll(members);
    if (made instanceof OwnList own) {
      own.owner = vertex();
    }
    return switch (random.nextInt(10)) {
      case 0 -> List.copyOf(members);
      case 1 -> Set.copyOf(members);
      default -> made;
    };
  }

  private Object map() {
    List<Supplier<Map<Vertex, Object>>> kinds =
        List.of(
            HashMap::new,
            () -> new HashMap<>(256, 4),
            LinkedHashMap::new,
            () -> new LinkedHashMap<>(4, 0.75f, true),
            TreeMap::new,
            Hashtable::new,
            IdentityHashMap::new,
            ConcurrentHashMap::new,
            ConcurrentSkipListMap::new,
            OwnMap::new);
    Map<Vertex, Object> made = kinds.get(random.nextInt(kinds.size())).get();
    for (Vertex key : members()) {
      made.put(key, random.nextBoolean() ? vertex() : new int[] {random.nextInt()});
    }
    return random.nextInt(10) == 0 ? Map.copyOf(made) : made;
  }

  private Object viewOf(Object made) {
    boolean other = random.nextBoolean();
    if (made instanceof List<?> list) {
      return other
          ? list.subList(list.size() / 2, list.size())
          : Collections.unmodifiableList(list);
    }
    if (made instanceof NavigableMap<?, ?> map && other) {
      return map.descendingMap();
    }
    if (made instanceof Map<?, ?> map) {
      return random.nextBoolean()
          ? Collections.unmodifiableMap(map)
          : other ? map.keySet() : map.values();
    }
    return made instanceof Set<?> set ? Collections.synchronizedSet(set) : made;
  }

  /** Half of the containers have only keys that hash alike everywhere. */
  private List<Vertex> members() {
    boolean stable = random.nextBoolean();
    return Stream.generate(this::vertex)
        .limit(random.nextInt(4) == 0 ? 80 : random.nextInt(6))
        .filter(vertex -> !stable || vertex instanceof ValuedVertex)
        .toList();
  }

  private Vertex vertex() {
    return vertices.get(random.nextInt(vertices.size()));
  }
}
