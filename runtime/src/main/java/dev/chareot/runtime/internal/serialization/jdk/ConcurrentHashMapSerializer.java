package dev.chareot.runtime.internal.serialization.jdk;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Serializes a {@link ConcurrentHashMap} with the layout of its table, so that it iterates as it
 * did. A bin that is a tree iterates through a list of its own, so the tree's shape does not
 * matter.
 */
final class ConcurrentHashMapSerializer extends HashedSerializer {
  private static final Class<?> NODE = nested("Node");
  private static final Class<?> TREE_NODE = nested("TreeNode");
  private static final Class<?> TREE_BIN = nested("TreeBin");
  private static final FieldAccessor TABLE = FieldAccessor.of(ConcurrentHashMap.class, "table");
  private static final FieldAccessor SIZE = FieldAccessor.of(ConcurrentHashMap.class, "baseCount");

  /** The size at which the table grows or, before there is one, its first length. */
  private static final FieldAccessor THRESHOLD =
      FieldAccessor.of(ConcurrentHashMap.class, "sizeCtl");

  private static final FieldAccessor HASH = FieldAccessor.of(NODE, "hash");
  private static final FieldAccessor KEY = FieldAccessor.of(NODE, "key");
  private static final FieldAccessor VALUE = FieldAccessor.of(NODE, "val");
  private static final FieldAccessor NEXT = FieldAccessor.of(NODE, "next");
  private static final FieldAccessor PREVIOUS = FieldAccessor.of(TREE_NODE, "prev");

  ConcurrentHashMapSerializer() {
    super(ConcurrentHashMap.class);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    Object[] table = (Object[]) TABLE.get(value);
    int[] trees =
        table == null
            ? new int[0]
            : IntStream.range(0, table.length)
                .filter(bin -> TREE_BIN.isInstance(table[bin]))
                .toArray();
    out.bytes().writeBoolean(table != null);
    out.writeCapacity(
        table == null ? THRESHOLD.getInt(value) : table.length, ((Map<?, ?>) value).size());
    out.writeCount(trees.length);
    IntStream.of(trees).forEach(out::writeCount);
    MapEntries.write((Map<?, ?>) value, out);
  }

  @Override
  Function<int[], Object> parse(MapEntries entries, ObjectSource in) {
    boolean hasTable = in.bytes().readBoolean();
    int capacity = in.readCapacity(entries.size());
    int[] trees = new int[in.readLength(1)];
    Arrays.setAll(trees, tree -> in.readCount());
    UnreadableException.unless(
        Integer.bitCount(capacity) == 1 || (capacity == 0 && !hasTable),
        "it has a damaged hash table");
    return hashCodes -> {
      Map<Object, Object> map = new ConcurrentHashMap<>();
      THRESHOLD.setBits(map, hasTable ? capacity - capacity / 4 : capacity);
      if (hasTable) {
        TABLE.set(map, buildTable(entries, hashCodes, capacity, trees));
        SIZE.setBits(map, entries.size());
      }
      return map;
    };
  }

  private static Object[] buildTable(
      MapEntries entries, int[] hashCodes, int capacity, int[] trees) {
    Object[] table = (Object[]) Array.newInstance(NODE, capacity);
    for (int entry = entries.size() - 1; entry >= 0; entry--) {
      int hash = HashTableLayout.spread(hashCodes[entry]) & Integer.MAX_VALUE;
      int bin = hash & (capacity - 1);
      boolean tree = Arrays.binarySearch(trees, bin) >= 0;
      Object node = JvmInternals.allocate(tree ? TREE_NODE : NODE);
      HASH.setBits(node, hash);
      KEY.set(node, requireNonNull(entries.key(entry)));
      VALUE.set(node, requireNonNull(entries.value(entry)));
      NEXT.set(node, table[bin]);
      if (tree && table[bin] != null) {
        PREVIOUS.set(table[bin], node);
      }
      table[bin] = node;
    }
    for (int bin : trees) {
      table[bin] = TREE_NODE.isInstance(table[bin]) ? treeOf(table[bin]) : table[bin];
    }
    return table;
  }

  private static Object treeOf(Object firstNode) {
    try {
      return JvmInternals.lookup()
          .findConstructor(TREE_BIN, MethodType.methodType(void.class, TREE_NODE))
          .invoke(firstNode);
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  private static Class<?> nested(String name) {
    return JvmInternals.jdkClass(ConcurrentHashMap.class.getName() + "$" + name);
  }
}
