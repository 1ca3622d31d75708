package dev.chareot.balancers.internal.assignment;

import dev.chareot.machine.Machine;

/**
 * The distance between two processors in hops, with recent answers cached. It is the mean of the
 * hops there and back, which differ where links run one way.
 */
public final class HopDistanceCache implements CommunicationCost.Distance {
  private static final int CACHE_BITS = 16;
  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final Machine machine;

  /** Strategies ask for the same few pairs over and over, so the latest are remembered. */
  private final long[] pairs = new long[1 << CACHE_BITS];

  private final float[] hops = new float[1 << CACHE_BITS];

  public HopDistanceCache(Machine machine) {
    this.machine = machine;
  }

  /** The mean of the hops there and back, worked out without the cache. */
  public static float meanHops(Machine machine, int processorA, int processorB) {
    return (machine.hops(processorA, processorB) + machine.hops(processorB, processorA)) / 2f;
  }

  @Override
  public double between(int processorA, int processorB) {
    long pair = (long) processorA << Integer.SIZE | processorB;
    int slot = (int) ((pair * HASH_MULTIPLIER) >>> (Long.SIZE - CACHE_BITS));
    if (pairs[slot] != pair) {
      pairs[slot] = pair;
      hops[slot] = meanHops(machine, processorA, processorB);
    }
    return hops[slot];
  }
}
