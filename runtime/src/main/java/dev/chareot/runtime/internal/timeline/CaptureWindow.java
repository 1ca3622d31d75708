package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.model.CollectionRegistry;

/** The steps of a phase that are captured, and the room for them. */
final class CaptureWindow {
  private static final int MOST_STEPS = 4;
  private static final int CHARE_STEPS = 1 << 14;
  private static final int LEAST_ROOM = 1 << 20;
  private static final int ROOM_PER_CHARE = 64;

  /** Keeps the log, and the timeline that is made of it, to about a quarter of the heap. */
  private static final int HEAP_BYTES_PER_ITEM = 320;

  private static final int UNDECIDED = Integer.MAX_VALUE;

  private final CollectionRegistry registry;
  private final int firstStep;
  private int endStep = UNDECIDED;
  private long room;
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

  /** The length is chosen when the first step is over, by when the program has made its chares. */
  boolean holds(int step) {
    if (endStep == UNDECIDED && step > firstStep) {
      int steps = Math.max(1, Math.min(MOST_STEPS, CHARE_STEPS / (1 + registry.denseChares())));
      // Step 0 holds the chares' creation, so it serves only if it is the run's one step.
      endStep = Math.max(firstStep, 1) + steps;
    }
    return step >= firstStep && step < endStep;
  }

  /** Takes room for a task or a message, if there is any left. */
  boolean take() {
    if (used == room) {
      long wanted = Math.max(LEAST_ROOM, (long) ROOM_PER_CHARE * registry.denseChares());
      room = Math.min(wanted, heapRoom()) / registry.roster().workers();
    }
    return ++used <= room;
  }

  private static long heapRoom() {
    return Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_ITEM;
  }
}
