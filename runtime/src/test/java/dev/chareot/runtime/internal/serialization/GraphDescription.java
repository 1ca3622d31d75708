package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.jdk.OrderKeepingSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Describes a {@link RandomGraph} through public methods alone: its contents, its sharing, each
 * container's order, and whether each key is found. Equal graphs have equal descriptions.
 */
public final class GraphDescription {
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private final Deque<Object> pending = new ArrayDeque<>();
  private final List<String> lines = new ArrayList<>();

  private GraphDescription() {}

  public static List<String> of(Object root) {
    GraphDescription description = new GraphDescription();
    description.nameOf(root);
    while (!description.pending.isEmpty()) {
      description.describe(description.pending.remove());
    }
    return description.lines;
  }

  private String nameOf(Object value) {
    if (value == null || value instanceof Number || value instanceof String) {
      return String.valueOf(value);
    }
    if (numbers.putIfAbsent(value, numbers.size()) == null) {
      pending.add(value);
    }
    return "#" + numbers.get(value);
  }

  private void describe(Object value) {
    // A table whose keys hash by identity may become a linked one, and its views with it.
    Class<?> type = value instanceof OrderKeepingSet ? HashSet.class : value.getClass();
    String kind = type.getName().replace("Linked", "");
    lines.add(
        nameOf(value) + " " + kind + " " + partsOf(value).stream().map(this::nameOf).toList());
  }

  private static List<?> partsOf(Object value) {
    if (value instanceof RandomGraph.Vertex vertex) {
      return Arrays.asList(vertex.number, vertex.links, vertex.next);
    } else if (value instanceof RandomGraph.Wrapper wrapper) {
      return List.of(wrapper.content(), wrapper.bits());
    } else if (value instanceof RandomGraph.Hooked hooked) {
      return List.of(hooked.content);
    } else if (value instanceof Optional<?> optional) {
      return optional.stream().toList();
    } else if (value instanceof int[] array) {
      return List.of(Arrays.toString(array));
    } else if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    return value instanceof Map<?, ?> map
        ? partsOfMap(map)
        : partsOfCollection((Collection<?>) value);
  }

  private static List<?> partsOfMap(Map<?, ?> map) {
    IdentityHashMap<Object, Object> byIdentity = new IdentityHashMap<>();
    map.forEach(byIdentity::put);
    List<Object> parts = new ArrayList<>(List.of(map.size()));
    for (Object key : inOrder(map.keySet(), map)) {
      parts.addAll(
          List.of(key, byIdentity.getOrDefault(key, "boxed"), "found: " + map.containsKey(key)));
    }
    return parts;
  }

  private static List<?> partsOfCollection(Collection<?> collection) {
    List<Object> parts = new ArrayList<>(List.of(collection.size()));
    if (collection instanceof RandomGraph.OwnList own) {
      parts.add(own.owner);
    }
    for (Object element : inOrder(collection, collection)) {
      parts.add(element);
      if (element instanceof RandomGraph.Vertex) {
        parts.add("found: " + collection.contains(element));
      }
    }
    return parts;
  }

  /** Sorts the elements of those containers whose order each JVM or each copy draws for itself. */
  private static List<?> inOrder(Collection<?> elements, Object container) {
    List<Object> list = new ArrayList<>(elements);
    if (hasArbitraryOrder(container)) {
      list.sort(
          Comparator.comparingLong(
              each ->
                  each instanceof int[] array
                      ? (1L << 40) + array[0]
                      : ((RandomGraph.Vertex) each).number));
    }
    return list;
  }

  private static boolean hasArbitraryOrder(Object container) {
    for (String name : List.of("this$0", "val$map", "m", "c", "map")) {
      Optional<FieldAccessor> inner = FieldAccessor.find(container.getClass(), name);
      if (inner.isPresent()) {
        return hasArbitraryOrder(inner.get().get(container));
      }
    }
    if (container instanceof ConcurrentHashMap || container instanceof Hashtable) {
      return ((Map<?, ?>) container)
          .keySet().stream().anyMatch(key -> key.getClass() == RandomGraph.Vertex.class);
    }
    return container instanceof IdentityHashMap
        || container.getClass().getName().matches(".*ImmutableCollections\\$(Set|Map).*");
  }
}
