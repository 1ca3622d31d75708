package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.model.CollectionRegistry;

/** Decides which steps of a phase are captured, and limits how many tasks and messages are kept. */
final class CaptureWindow {
  private static final int MAX_STEPS = 4;
  private static final int CHARE_STEPS = 1 << 14;
  private static final int MIN_CAPACITY = 1 << 20;
  private static final int CAPACITY_PER_CHARE = 64;

  /** Keeps the log, and the timeline that is made of it, to about a quarter of the heap. */
  private static final int HEAP_BYTES_PER_ITEM = 320;

  private static final int UNDECIDED = Integer.MAX_VALUE;

  private final CollectionRegistry registry;
  private final int firstStep;
  private int endStep = UNDECIDED;
  private long capacity;
  private long used;

  CaptureWindow(CollectionRegistry registry, int firstStep) {
    this.registry = registry;
    this.firstStep = firstStep;
  }

  int firstStep() {
    return firstStep;
  }

  int endStep() {
    return endStep;
  }

  /**
   * Returns whether a step is in the window. Its length is chosen when the first step is over, by
   * when the program has made its chares.
   */
  boolean holds(int step) {
    if (endStep == UNDECIDED && step > firstStep) {
      int steps = Math.max(1, Math.min(MAX_STEPS, CHARE_STEPS / (1 + registry.denseChares())));
      // Step 0 holds the chares' creation, so it serves only if it is the run's one step.
      endStep = Math.max(firstStep, 1) + steps;
    }
    return step >= firstStep && step < endStep;
  }

  /** Takes room for a task or a message, if there is any left. */
  boolean take() {
    if (used == capacity) {
      long wanted = Math.max(MIN_CAPACITY, (long) CAPACITY_PER_CHARE * registry.denseChares());
      capacity = Math.min(wanted, heapCapacity()) / registry.roster().workers();
    }
    return ++used <= capacity;
  }

  private static long heapCapacity() {
    return Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_ITEM;
  }
}
