package dev.chareot.runtime.internal.location;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A map from the addresses of one collection. Dense indices are looked up in pages. */
final class AddressTable<V> {
  private static final int PAGE_BITS = 8;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private final ChareCollection collection;
  private final @Nullable Object[] @Nullable [] pages;
  private final Map<Object, V> byKey = new LinkedHashMap<>();
  private int size;

  AddressTable(ChareCollection collection) {
    this.collection = collection;
    this.pages = new Object[(collection.layout().denseSize() >> PAGE_BITS) + 1][];
  }

  @SuppressWarnings("unchecked") // Only put() stores values.
  @Nullable V get(ChareAddress address) {
    if (address.key() != null) {
      return byKey.get(address.key());
    }
    @Nullable Object[] page = pages[address.index() >> PAGE_BITS];
    return page == null ? null : (V) page[address.index() & (PAGE_SIZE - 1)];
  }

  /** Is quicker than a caller's {@link #get}, whose cast reads the value and may miss the cache. */
  boolean contains(ChareAddress address) {
    return get(address) != null;
  }

  void put(ChareAddress address, V value) {
    Object old = address.key() != null ? byKey.put(address.key(), value) : swap(address, value);
    size += old == null ? 1 : 0;
  }

  void remove(ChareAddress address) {
    if (size > 0) {
      Object old = address.key() != null ? byKey.remove(address.key()) : swap(address, null);
      size -= old == null ? 0 : 1;
    }
  }

  private @Nullable Object swap(ChareAddress address, @Nullable V value) {
    int pageNumber = address.index() >> PAGE_BITS;
    if (pages[pageNumber] == null) {
      pages[pageNumber] = new Object[PAGE_SIZE];
    }
    @Nullable Object[] page = pages[pageNumber];
    Object old = page[address.index() & (PAGE_SIZE - 1)];
    page[address.index() & (PAGE_SIZE - 1)] = value;
    return old;
  }

  int size() {
    return size;
  }

  /** Visits every entry. The addresses of single chares lack their home, which is not stored. */
  @SuppressWarnings("unchecked")
  void forEach(BiConsumer<ChareAddress, V> visitor) {
    byKey.forEach((key, value) -> visitor.accept(new ChareAddress(collection, 0, key), value));
    for (int pageNumber = 0; pageNumber < pages.length; pageNumber++) {
      @Nullable Object[] page = pages[pageNumber];
      for (int slot = 0; page != null && slot < PAGE_SIZE; slot++) {
        Object value = page[slot];
        if (value != null) {
          visitor.accept(
              new ChareAddress(collection, pageNumber * PAGE_SIZE + slot, null), (V) value);
        }
      }
    }
  }
}
