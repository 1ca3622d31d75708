package dev.chareot.runtime.internal.restoration;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * What the workers of one roster leave, in each JVM, for those of the next. The JVMs have their new
 * numbers; a real JVM uses only its own. Any thread may use it.
 */
public final class HandoverPool {
  private final Map<Integer, Queue<Object>> byJvm = new ConcurrentHashMap<>();

  public void add(int jvm, Object item) {
    queueOf(jvm).add(item);
  }

  /** Takes out one item, or returns null if there is none left. */
  @Nullable Object poll(int jvm) {
    return queueOf(jvm).poll();
  }

  private Queue<Object> queueOf(int jvm) {
    return byJvm.computeIfAbsent(jvm, first -> new ConcurrentLinkedQueue<>());
  }
}
