package dev.chareot.runtime.internal.storage.version1;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the containers that hash or compare their keys. Kryo would add each key as soon as it is
 * read, which in a cycle is before it has its fields. So Kryo fills a buffer, and each container is
 * filled from that again once the whole section has been read.
 */
final class KeyedContainerReader {
  private final List<Runnable> fills = new ArrayList<>();
  private final IdentityHashMap<Object, Object> containerOfBuffer = new IdentityHashMap<>();

  void addSerializersTo(Kryo kryo) {
    kryo.addDefaultSerializer(HashSet.class, new OfCollection());
    kryo.addDefaultSerializer(TreeSet.class, new OfCollection());
    kryo.addDefaultSerializer(PriorityQueue.class, new OfCollection());
    kryo.addDefaultSerializer(HashMap.class, new OfMap());
    kryo.addDefaultSerializer(TreeMap.class, new OfMap());
    kryo.addDefaultSerializer(ConcurrentHashMap.class, new OfMap());
  }

  /** The object that later references mean: for a buffer, its container. */
  Object referent(Object made) {
    return containerOfBuffer.getOrDefault(made, made);
  }

  void fillAll() {
    fills.forEach(Runnable::run);
  }

  void reset() {
    fills.clear();
    containerOfBuffer.clear();
  }

  private void fillNowAndLater(Runnable fill) {
    fills.add(fill);
    try {
      fill.run();
    } catch (RuntimeException keysNotReady) {
      // If the keys are not in a cycle, the later fill fails too.
    }
  }

  @SuppressWarnings("unchecked") // A comparator was written with its container.
  private <B> B bufferFor(B buffer, Kryo kryo, Input input, Class<?> type) {
    Object container;
    if (type == TreeSet.class || type == TreeMap.class || type == PriorityQueue.class) {
      Comparator<Object> order = (Comparator<Object>) kryo.readClassAndObject(input);
      container =
          type == TreeSet.class
              ? new TreeSet<>(order)
              : type == TreeMap.class ? new TreeMap<>(order) : new PriorityQueue<>(order);
    } else {
      container = kryo.newInstance(type);
    }
    containerOfBuffer.put(buffer, container);
    return buffer;
  }

  private final class OfCollection extends CollectionSerializer<Collection<Object>> {
    @Override
    protected Collection<Object> create(
        Kryo kryo, Input input, Class<? extends Collection<Object>> type, int size) {
      return bufferFor(new ArrayList<>(), kryo, input, type);
    }

    @Override
    @SuppressWarnings("unchecked") // The container is of the buffer's kind.
    public Collection<Object> read(
        Kryo kryo, Input input, Class<? extends Collection<Object>> type) {
      Collection<Object> buffer = super.read(kryo, input, type);
      Collection<Object> container = (Collection<Object>) referent(buffer);
      fillNowAndLater(
          () -> {
            container.clear();
            container.addAll(buffer);
          });
      return container;
    }
  }

  private final class OfMap extends MapSerializer<Map<Object, Object>> {
    @Override
    protected Map<Object, Object> create(
        Kryo kryo, Input input, Class<? extends Map<Object, Object>> type, int size) {
      return bufferFor(new EntryBuffer(), kryo, input, type);
    }

    @Override
    @SuppressWarnings("unchecked") // The container is of the buffer's kind.
    public Map<Object, Object> read(
        Kryo kryo, Input input, Class<? extends Map<Object, Object>> type) {
      Map<Object, Object> buffer = super.read(kryo, input, type);
      Map<Object, Object> container = (Map<Object, Object>) referent(buffer);
      fillNowAndLater(
          () -> {
            container.clear();
            buffer.forEach(container::put);
          });
      return container;
    }
  }

  /** Keeps entries in order, and never looks at a key. */
  private static final class EntryBuffer extends AbstractMap<Object, Object> {
    private final List<Entry<Object, Object>> entries = new ArrayList<>();

    @Override
    public @Nullable Object put(Object key, Object value) {
      entries.add(new SimpleEntry<>(key, value));
      return null;
    }

    @Override
    public void forEach(BiConsumer<Object, Object> action) {
      entries.forEach(entry -> action.accept(entry.getKey(), entry.getValue()));
    }

    @Override
    public Set<Entry<Object, Object>> entrySet() {
      return new LinkedHashSet<>(entries);
    }
  }
}
