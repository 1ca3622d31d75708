package dev.chareot.machine.internal.network;

import java.util.Arrays;

/**
 * The time at which each processor is next free. A processor serves its jobs whole, in the order
 * that they come.
 */
public final class ProcessorClocks {
  private final NetworkEventQueue events;
  private final double[] freeAt;
  private double computeSeconds;
  private double overheadSeconds;

  ProcessorClocks(int count, NetworkEventQueue events) {
    this.events = events;
    freeAt = new double[count];
  }

  public void compute(int processor, double seconds) {
    computeSeconds += seconds;
    freeAt[processor] = freeAt(processor) + seconds;
  }

  /** Queues work on a message, and returns when it ends. */
  double spend(int processor, double seconds) {
    overheadSeconds += seconds;
    freeAt[processor] = freeAt(processor) + seconds;
    return freeAt[processor];
  }

  /** Queues work that kept pace with an arriving message for as long as the processor was idle. */
  void spendSince(int processor, double since, double seconds) {
    overheadSeconds += seconds;
    freeAt[processor] = Math.max(freeAt[processor], since) + seconds;
  }

  public double freeAt(int processor) {
    return Math.max(events.now(), freeAt[processor]);
  }

  /** When the last job ends. */
  public double endSeconds() {
    return Arrays.stream(freeAt).max().orElse(0);
  }

  public double meanComputeSeconds() {
    return computeSeconds / freeAt.length;
  }

  public double meanOverheadSeconds() {
    return overheadSeconds / freeAt.length;
  }
}
