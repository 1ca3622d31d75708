package dev.chareot.apps.internal.setup;

import dev.chareot.runtime.Job;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Gives a plain factory an item of the leader's for each index. The items come a batch at a time,
 * and a JVM drops the chares that are not its own, so it holds its own items and one batch.
 */
public final class LeaderItems<T> {
  private static final double BATCH_BYTES = 4 << 20;

  private final Job job;
  private final Class<T[]> type;
  private final int count;
  private final int batchSize;
  private final IntFunction<T> source;
  private List<T> batch = List.of();
  private int batchStart;

  /**
   * Creates a stream of items, of which none is made yet.
   *
   * @param bytes about how large all the items are together; the same in every JVM
   * @param source makes the item for an index, on the leader alone
   */
  public LeaderItems(Job job, Class<T[]> type, int count, long bytes, IntFunction<T> source) {
    this.job = job;
    this.type = type;
    this.count = count;
    this.batchSize = (int) Math.max(1, Math.min(count, count * BATCH_BYTES / Math.max(1, bytes)));
    this.source = source;
  }

  /** Returns an item. Every JVM's setup must take each index once, in ascending order. */
  public T take(int index) {
    if (index >= batchStart + batch.size()) {
      batchStart = index;
      batch = Arrays.asList(fetch(index, Math.min(batchSize, count - index)));
    }
    T item = batch.get(index - batchStart);
    if (index == batchStart + batch.size() - 1) {
      batch = List.of();
    }
    return item;
  }

  private T[] fetch(int first, int size) {
    try {
      return job.fromLeader(
          type,
          () -> {
            T[] items = type.cast(Array.newInstance(type.getComponentType(), size));
            Arrays.setAll(items, offset -> source.apply(first + offset));
            return items;
          });
    } catch (RuntimeException unchecked) {
      throw unchecked;
    } catch (Exception impossible) {
      throw new IllegalStateException("the source throws no checked exception", impossible);
    }
  }
}
