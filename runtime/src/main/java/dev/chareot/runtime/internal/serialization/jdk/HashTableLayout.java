package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What decides a {@link HashMap}'s order of iteration, beside its keys' hash codes: the size of its
 * table, when that grows, and the shape of each bin that has become a tree. Putting the entries
 * back one by one would give other trees.
 *
 * @param capacity the table's length or, if it has none yet, the length that it will have
 * @param checksum of the hash codes that the keys had
 * @param shapes for each entry 0, or its place in a tree; empty if no bin is one
 */
record HashTableLayout(
    int capacity, boolean hasTable, int threshold, float loadFactor, int checksum, int[] shapes) {
  private static final Class<?> NODE = JvmInternals.jdkClass("java.util.HashMap$Node");
  private static final Class<?> TREE_NODE = JvmInternals.jdkClass("java.util.HashMap$TreeNode");
  private static final FieldAccessor TABLE = FieldAccessor.of(HashMap.class, "table");
  private static final FieldAccessor SIZE = FieldAccessor.of(HashMap.class, "size");
  private static final FieldAccessor THRESHOLD = FieldAccessor.of(HashMap.class, "threshold");
  private static final FieldAccessor LOAD_FACTOR = FieldAccessor.of(HashMap.class, "loadFactor");
  private static final FieldAccessor HASH = FieldAccessor.of(NODE, "hash");
  private static final FieldAccessor KEY = FieldAccessor.of(NODE, "key");
  private static final FieldAccessor VALUE = FieldAccessor.of(NODE, "value");
  private static final FieldAccessor NEXT = FieldAccessor.of(NODE, "next");
  private static final FieldAccessor PREVIOUS = FieldAccessor.of(TREE_NODE, "prev");
  private static final FieldAccessor PARENT = FieldAccessor.of(TREE_NODE, "parent");
  private static final FieldAccessor LEFT = FieldAccessor.of(TREE_NODE, "left");
  private static final FieldAccessor RIGHT = FieldAccessor.of(TREE_NODE, "right");
  private static final FieldAccessor RED = FieldAccessor.of(TREE_NODE, "red");

  // A shape has these flags, and above them its parent's place in the bin, counted from 1.
  private static final int IN_TREE = 1;
  private static final int IS_RED = 2;
  private static final int IS_RIGHT = 4;
  private static final int PARENT_SHIFT = 3;

  private static final int CHECKSUM_MULTIPLIER = 0x9E3779B1;
  private static final String DAMAGED = "it has a damaged hash table";

  static void write(HashMap<?, ?> map, ObjectSink out) {
    Object[] table = (Object[]) TABLE.get(map);
    int[] shapes = {};
    int checksum = 0;
    int entry = 0;
    for (int bin = 0; table != null && bin < table.length; bin++) {
      if (TREE_NODE.isInstance(table[bin])) {
        shapes = shapes.length == 0 ? new int[map.size()] : shapes;
        describeTree(table[bin], shapes, entry);
      }
      for (Object node = table[bin]; node != null; node = NEXT.get(node), entry++) {
        checksum = (checksum + HASH.getInt(node)) * CHECKSUM_MULTIPLIER;
        out.reference(KEY.get(node));
        out.reference(VALUE.get(node));
      }
    }
    out.writeCapacity(table == null ? THRESHOLD.getInt(map) : table.length, entry);
    out.bytes().writeBoolean(table != null);
    out.writeCount(THRESHOLD.getInt(map));
    out.bytes().writeInt(LOAD_FACTOR.getInt(map));
    out.bytes().writeInt(checksum);
    out.writeCount(shapes.length);
    IntStream.of(shapes).forEach(out::writeCount);
  }

  @SuppressWarnings("ReferenceEquality") // Nodes are equal if their entries are.
  private static void describeTree(Object first, int[] shapes, int firstEntry) {
    IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();
    for (Object node = first; node != null; node = NEXT.get(node)) {
      places.put(node, places.size());
    }
    places.forEach(
        (node, place) -> {
          Object parent = PARENT.get(node);
          shapes[firstEntry + place] =
              IN_TREE
                  | (RED.getBits(node) != 0 ? IS_RED : 0)
                  | (parent != null && RIGHT.get(parent) == node ? IS_RIGHT : 0)
                  | ((places.getOrDefault(parent, -1) + 1) << PARENT_SHIFT);
        });
  }

  static HashTableLayout read(int entries, ObjectSource in) {
    int capacity = in.readCapacity(entries);
    boolean hasTable = in.bytes().readBoolean();
    int threshold = in.readCount();
    float loadFactor = in.bytes().readFloat();
    int checksum = in.bytes().readInt();
    int[] shapes = new int[in.readLength(1)];
    Arrays.setAll(shapes, entry -> in.readCount());
    UnreadableException.unless(
        (hasTable ? Integer.bitCount(capacity) == 1 : entries == 0 && threshold == capacity)
            && loadFactor > 0
            && (shapes.length == 0 || shapes.length == entries),
        DAMAGED);
    return new HashTableLayout(capacity, hasTable, threshold, loadFactor, checksum, shapes);
  }

  /** Whether the keys hash as they did. */
  boolean fits(int[] hashCodes) {
    int sum = 0;
    for (int code : hashCodes) {
      sum = (sum + spread(code)) * CHECKSUM_MULTIPLIER;
    }
    return sum == checksum;
  }

  Object build(MapEntries entries, int[] hashCodes) {
    Map<Object, Object> map = new HashMap<>(0, loadFactor);
    THRESHOLD.setBits(map, threshold);
    if (!hasTable) {
      return map;
    }
    Object[] table = (Object[]) Array.newInstance(NODE, capacity);
    for (int first = 0, end = 0; first < entries.size(); first = end) {
      int bin = binOf(hashCodes[first]);
      while (end < entries.size() && binOf(hashCodes[end]) == bin) {
        end++;
      }
      UnreadableException.unless(table[bin] == null, DAMAGED);
      table[bin] = buildBin(entries, hashCodes, first, end);
    }
    TABLE.set(map, table);
    SIZE.setBits(map, entries.size());
    return map;
  }

  private Object buildBin(MapEntries entries, int[] hashCodes, int first, int end) {
    boolean tree = shapes.length > 0 && shapes[first] != 0;
    Object[] nodes = new Object[end - first];
    for (int place = 0; place < nodes.length; place++) {
      Object node = JvmInternals.allocate(tree ? TREE_NODE : NODE);
      HASH.setBits(node, spread(hashCodes[first + place]));
      KEY.set(node, entries.key(first + place));
      VALUE.set(node, entries.value(first + place));
      nodes[place] = node;
      if (place > 0) {
        NEXT.set(nodes[place - 1], node);
      }
    }
    if (tree) {
      linkTree(nodes, first);
    }
    return nodes[0];
  }

  private void linkTree(Object[] nodes, int firstEntry) {
    Deque<Object> roots = new ArrayDeque<>();
    for (int place = 0; place < nodes.length; place++) {
      int shape = shapes[firstEntry + place];
      PREVIOUS.set(nodes[place], place == 0 ? null : nodes[place - 1]);
      RED.set(nodes[place], (shape & IS_RED) != 0);
      if (shape >> PARENT_SHIFT == 0) {
        roots.add(nodes[place]);
      } else {
        Object parent = nodes[(shape >> PARENT_SHIFT) - 1];
        PARENT.set(nodes[place], parent);
        ((shape & IS_RIGHT) != 0 ? RIGHT : LEFT).set(parent, nodes[place]);
      }
    }
    // A lookup in anything but one whole tree might never end.
    UnreadableException.unless(roots.size() == 1 && countBelow(roots) == nodes.length, DAMAGED);
  }

  private static int countBelow(Deque<Object> pending) {
    int count = 0;
    for (; !pending.isEmpty(); count++) {
      Object node = pending.remove();
      Stream.of(LEFT.get(node), RIGHT.get(node)).filter(Objects::nonNull).forEach(pending::add);
    }
    return count;
  }

  private int binOf(int hashCode) {
    return spread(hashCode) & (capacity - 1);
  }

  /** The hash that the JDK's tables derive from a hash code. */
  static int spread(int hashCode) {
    return hashCode ^ (hashCode >>> Short.SIZE);
  }
}
