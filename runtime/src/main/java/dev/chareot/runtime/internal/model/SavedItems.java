package dev.chareot.runtime.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The items of a checkpoint's shards, but for the chares. Each protocol finds its own by their
 * class.
 */
public final class SavedItems {
  private final Map<Class<?>, List<Object>> byClass = new HashMap<>();

  public void add(Object item) {
    byClass.computeIfAbsent(item.getClass(), first -> new ArrayList<>()).add(item);
  }

  /** The items of exactly this class, in the order that they were added. */
  public <T> List<T> all(Class<T> type) {
    return byClass.getOrDefault(type, List.of()).stream().map(type::cast).toList();
  }

  /** The item of a class that only the root saves. */
  public <T> T only(Class<T> type) {
    List<T> items = all(type);
    UnreadableException.unless(items.size() == 1, "the checkpoint lacks part of the run's state");
    return items.get(0);
  }
}
