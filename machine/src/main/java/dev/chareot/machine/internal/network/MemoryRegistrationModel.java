package dev.chareot.machine.internal.network;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Tracks which buffers are registered with the network interfaces, and what registering another
 * costs.
 *
 * <p>It starts as in a run that is well under way: until {@link #endWarmUp}, a buffer that has not
 * been seen is taken to have been used before.
 */
public final class MemoryRegistrationModel {
  private static final double PAGE_BYTES = 4096;

  /**
   * The seconds that one end of a message costs.
   *
   * @param before on the processor, before any byte moves
   * @param during on the processor, while bytes move
   */
  record RegistrationCost(double before, double during) {
    static final RegistrationCost FREE = new RegistrationCost(0, 0);
  }

  /** One processor's buffers and their sizes, the least recently used first. */
  private static final class BufferCache {
    final Map<EndpointBuffer, Double> sizes = new LinkedHashMap<>();
    double bytes;
  }

  private final NetworkFabric fabric;
  private final CostParameters.Memory memory;
  private final Map<Integer, BufferCache> cachesByProcessor = new HashMap<>();
  private final double[] pinnedOnNode;
  private final SplittableRandom random = new SplittableRandom(1);
  private double peakPinned;
  private int freshBuffers;
  private boolean warmedUp;
  private boolean evicted;

  public MemoryRegistrationModel(NetworkFabric fabric) {
    this.fabric = fabric;
    memory = fabric.costs().memory();
    pinnedOnNode = new double[fabric.routes().nodes()];
  }

  /** The most bytes that any node has had pinned at once. */
  public double peakPinnedBytes() {
    return memory.registration() == CostParameters.Registration.COPY
        ? memory.buffer() * fabric.coresPerNode()
        : peakPinned;
  }

  /** Whether a cache has overflowed, so that not every buffer can have been in it. */
  public boolean evicted() {
    return evicted;
  }

  /** From now on a buffer that is not known has to be registered. */
  public void endWarmUp() {
    warmedUp = true;
  }

  /** Forgets the buffers of some vertices, and says whether there were any. */
  public boolean forget(IntPredicate vertex) {
    boolean any = false;
    for (BufferCache cache : cachesByProcessor.values()) {
      for (EndpointBuffer buffer : List.copyOf(cache.sizes.keySet())) {
        if (vertex.test(buffer.vertex())) {
          remove(cache, buffer);
          any = true;
        }
      }
    }
    return any;
  }

  RegistrationCost prepare(EndpointBuffer buffer, double bytes) {
    return switch (memory.registration()) {
      case NONE -> RegistrationCost.FREE;
      case COPY -> new RegistrationCost(0, bytes / memory.copy());
      case PIN -> new RegistrationCost(pinning(bytes), 0);
      case PIN_CACHE ->
          new RegistrationCost(memory.lookup() + (touch(buffer, bytes) ? 0 : pinning(bytes)), 0);
      case ODP -> touch(buffer, bytes) ? RegistrationCost.FREE : paging(bytes);
    };
  }

  /** Counts a buffer as it enters (1) or leaves (-1) the network. */
  void inFlight(EndpointBuffer buffer, double bytes, int change) {
    if (memory.registration() == CostParameters.Registration.PIN) {
      pin(buffer, change * pages(bytes));
    }
  }

  private double pinning(double bytes) {
    return memory.pin() + bytes / memory.pinRate();
  }

  /** The host's kernel serves a fault, so faults take the processor's time, one after another. */
  private RegistrationCost paging(double bytes) {
    double start =
        memory.prefetch() < CostParameters.UNLIMITED ? memory.prefetch() : memory.fault();
    return new RegistrationCost(start + bytes / memory.pinRate(), 0);
  }

  /** Uses a buffer, and says whether all of it was registered already. */
  private boolean touch(EndpointBuffer usual, double bytes) {
    boolean reused = random.nextDouble() < memory.reuse();
    EndpointBuffer buffer =
        reused ? usual : new EndpointBuffer(usual.processor(), -1, freshBuffers++);
    BufferCache cache =
        cachesByProcessor.computeIfAbsent(buffer.processor(), first -> new BufferCache());
    double before = remove(cache, buffer);
    double size = Math.max(before, pages(bytes));
    while (caches() && !cache.sizes.isEmpty() && cache.bytes + size > memory.cache()) {
      remove(cache, cache.sizes.keySet().iterator().next());
      evicted = true;
    }
    cache.sizes.put(buffer, size);
    resize(cache, buffer, size);
    return before >= size || (reused && !warmedUp);
  }

  private double remove(BufferCache cache, EndpointBuffer buffer) {
    Double size = cache.sizes.remove(buffer);
    if (size == null) {
      return 0;
    }
    resize(cache, buffer, -size);
    return size;
  }

  private void resize(BufferCache cache, EndpointBuffer buffer, double change) {
    cache.bytes += change;
    if (caches()) {
      pin(buffer, change);
    }
  }

  private boolean caches() {
    return memory.registration() == CostParameters.Registration.PIN_CACHE;
  }

  private void pin(EndpointBuffer buffer, double change) {
    int node = fabric.nodeOf(buffer.processor());
    pinnedOnNode[node] += change;
    peakPinned = Math.max(peakPinned, pinnedOnNode[node]);
  }

  private static double pages(double bytes) {
    return Math.max(1, Math.ceil(bytes / PAGE_BYTES)) * PAGE_BYTES;
  }
}
