package dev.chareot.runtime.internal.balancing;

/**
 * What the workers did between two checks.
 *
 * @param workerNanos how long each of them worked
 * @param evenNanos how long each would have worked, had the load been shared out by speed
 */
record CheckInterval(int steps, long nanos, double[] workerNanos, double evenNanos) {
  double stepNanos() {
    return (double) nanos / steps;
  }
}
