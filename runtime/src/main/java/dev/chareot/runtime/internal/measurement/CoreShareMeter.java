package dev.chareot.runtime.internal.measurement;

/**
 * Follows the part of its core that a worker gets while it has work. Another process on the same
 * core halves it.
 */
final class CoreShareMeter {
  /**
   * The busy time over which the share is averaged. It is long beside the compiler's and the
   * collector's bursts, which move from core to core.
   */
  private static final double MEMORY_NANOS = 500e6;

  /** A shorter stretch may lie wholly within one of the scheduler's time slices. */
  private static final double LEAST_STRETCH_NANOS = 20e6;

  private double share = 1;
  private double onCoreNanos;
  private double offCoreNanos;

  /** Takes in the worker's times so far, on its core and kept off it. */
  void update(double onCoreSoFar, double offCoreSoFar) {
    double on = onCoreSoFar - onCoreNanos;
    double stretch = on + offCoreSoFar - offCoreNanos;
    if (stretch >= LEAST_STRETCH_NANOS) {
      share += (on / stretch - share) * -Math.expm1(-stretch / MEMORY_NANOS);
      onCoreNanos = onCoreSoFar;
      offCoreNanos = offCoreSoFar;
    }
  }

  double share() {
    return share;
  }
}
