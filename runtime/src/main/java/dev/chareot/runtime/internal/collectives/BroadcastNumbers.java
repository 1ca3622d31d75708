package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.model.ChareCollection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers each collection's broadcasts from 1. The workers of the root's JVM share it. */
public final class BroadcastNumbers {
  private final Map<ChareCollection, AtomicLong> latest = new ConcurrentHashMap<>();

  long next(ChareCollection collection) {
    return latest.computeIfAbsent(collection, first -> new AtomicLong()).incrementAndGet();
  }
}
