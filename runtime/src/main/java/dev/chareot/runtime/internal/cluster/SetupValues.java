package dev.chareot.runtime.internal.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The values that the leader's setup has worked out for all JVMs. They are kept for those that join
 * later. Any thread may use it.
 */
final class SetupValues {
  /** Stands for a value that the leader's setup has ended without. */
  static final byte[] NONE = {};

  private final Map<Integer, CompletableFuture<byte[]>> values = new HashMap<>();
  private int count;
  private boolean sealed;

  synchronized void add(byte[] value) {
    numbered(count++).complete(value);
  }

  /** A follower's setup may be ahead of the leader's. */
  synchronized CompletableFuture<byte[]> numbered(int number) {
    return values.computeIfAbsent(
        number,
        first -> sealed ? CompletableFuture.completedFuture(NONE) : new CompletableFuture<>());
  }

  /** Notes that the leader's setup has ended. */
  synchronized void seal() {
    sealed = true;
    values.values().forEach(value -> value.complete(NONE));
  }
}
