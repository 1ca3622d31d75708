package dev.chareot.balancers.internal.topo.bisection;

import java.util.Arrays;

/**
 * A priority queue of vertices, highest gain first. The vertex that changed last wins a tie, so
 * that successive moves stay close together in the graph.
 */
final class GainHeap {
  private static final int ABSENT = -1;

  private final double[] gains;
  private final int[] heap;
  private final int[] slotOf;
  private int size;

  /** The owner changes the gains, and calls {@link #offer} for each one that it changes. */
  GainHeap(double[] gains) {
    this.gains = gains;
    heap = new int[gains.length];
    slotOf = new int[gains.length];
    Arrays.fill(slotOf, ABSENT);
  }

  boolean isEmpty() {
    return size == 0;
  }

  double bestGain() {
    return size == 0 ? Double.NEGATIVE_INFINITY : gains[heap[0]];
  }

  void clear() {
    while (size > 0) {
      slotOf[heap[--size]] = ABSENT;
    }
  }

  /** Adds a vertex, or puts it back in order. */
  void offer(int vertex) {
    int slot = slotOf[vertex] == ABSENT ? size++ : slotOf[vertex];
    while (slot > 0 && gains[heap[(slot - 1) / 2]] <= gains[vertex]) {
      put(slot, heap[(slot - 1) / 2]);
      slot = (slot - 1) / 2;
    }
    sink(slot, vertex);
  }

  int poll() {
    int best = heap[0];
    sink(0, heap[--size]);
    slotOf[best] = ABSENT;
    return best;
  }

  private void sink(int from, int vertex) {
    int slot = from;
    for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size && gains[heap[child + 1]] > gains[heap[child]]) {
        child++;
      }
      if (gains[heap[child]] <= gains[vertex]) {
        break;
      }
      put(slot, heap[child]);
      slot = child;
    }
    put(slot, vertex);
  }

  private void put(int slot, int vertex) {
    heap[slot] = vertex;
    slotOf[vertex] = slot;
  }
}
