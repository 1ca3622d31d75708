package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;

/**
 * A solution of a {@link BisectionProblem}, improved by Fiduccia-Mattheyses passes. In a pass each
 * vertex changes sides at most once, best gain first, and the pass is then rolled back to its best
 * point.
 */
final class FmBipartition {
  private static final int MAX_PASSES = 6;
  private static final int MIN_PATIENCE = 8;
  private static final int MAX_PATIENCE = 400;
  private static final int VERTICES_PER_PATIENCE = 6;
  private static final double ROUNDING = 1e-9;

  private final BisectionProblem bisection;
  private final CsrGraph graph;
  private final byte[] sides;
  private final double[] gains;
  private final int[] cutArcs;
  private final boolean[] locked;
  private final int[] crossed;
  private final GainHeap[] heaps;
  private double lowerLoad;
  private double cost;

  FmBipartition(BisectionProblem bisection, byte[] sides) {
    this.bisection = bisection;
    this.sides = sides;
    graph = bisection.graph();
    gains = new double[bisection.size()];
    cutArcs = new int[bisection.size()];
    locked = new boolean[bisection.size()];
    crossed = new int[bisection.size()];
    heaps = new GainHeap[] {new GainHeap(gains), new GainHeap(gains)};
    for (int vertex = 0; vertex < sides.length; vertex++) {
      tally(vertex);
    }
  }

  byte[] sides() {
    return sides;
  }

  boolean isBetterThan(FmBipartition other) {
    return isBetterThan(bisection.balanceError(other.lowerLoad), other.cost);
  }

  /** Restores the balance if need be, and lowers the cost. */
  FmBipartition improve() {
    int passes = 0;
    while (passes < MAX_PASSES && pass()) {
      passes++;
    }
    return this;
  }

  private boolean isBetterThan(double otherBalanceError, double otherCost) {
    double balanceError = bisection.balanceError(lowerLoad);
    if (Math.abs(balanceError - otherBalanceError) > ROUNDING) {
      return balanceError < otherBalanceError;
    }
    return cost < otherCost - ROUNDING * Math.abs(otherCost);
  }

  private void tally(int vertex) {
    double externalCost = bisection.externalCosts()[vertex];
    gains[vertex] = sides[vertex] == 0 ? -externalCost : externalCost;
    lowerLoad += sides[vertex] == 0 ? bisection.loads()[vertex] : 0;
    cost += sides[vertex] == 0 ? 0 : externalCost;
    for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
      double weight = graph.weights()[arc];
      if (sides[graph.neighbours()[arc]] == sides[vertex]) {
        gains[vertex] -= weight;
      } else {
        gains[vertex] += weight;
        cutArcs[vertex]++;
        cost += weight / 2;
      }
    }
  }

  private boolean pass() {
    startPass();
    int patience = Math.min(MAX_PATIENCE, MIN_PATIENCE + sides.length / VERTICES_PER_PATIENCE);
    double bestBalanceError = bisection.balanceError(lowerLoad);
    double bestCost = cost;
    int kept = 0;
    int moves = 0;
    for (int side = nextSide(); side >= 0 && moves - kept < patience; side = nextSide()) {
      int vertex = heaps[side].poll();
      locked[vertex] = true;
      crossed[moves++] = vertex;
      cross(vertex, true);
      if (isBetterThan(bestBalanceError, bestCost)) {
        bestBalanceError = bisection.balanceError(lowerLoad);
        bestCost = cost;
        kept = moves;
      }
    }
    while (moves > kept) {
      cross(crossed[--moves], false);
    }
    return kept > 0;
  }

  private void startPass() {
    Arrays.fill(locked, false);
    heaps[0].clear();
    heaps[1].clear();
    for (int vertex = 0; vertex < sides.length; vertex++) {
      if (cutArcs[vertex] > 0 || gains[vertex] >= 0) {
        heaps[sides[vertex]].offer(vertex);
      }
    }
  }

  /** The side that gives up the next vertex, or -1 if it has none. */
  private int nextSide() {
    int side = heaps[0].bestGain() >= heaps[1].bestGain() ? 0 : 1;
    if (bisection.balanceError(lowerLoad) > 0) {
      side = lowerLoad > bisection.target() ? 0 : 1;
      if (heaps[side].isEmpty()) {
        offerInterior(side);
      }
    }
    return heaps[side].isEmpty() ? -1 : side;
  }

  /**
   * Queues all unlocked vertices of a side, because in a disconnected graph the heavy side may have
   * no boundary.
   */
  private void offerInterior(int side) {
    for (int vertex = 0; vertex < sides.length; vertex++) {
      if (sides[vertex] == side && !locked[vertex]) {
        heaps[side].offer(vertex);
      }
    }
  }

  private void cross(int vertex, boolean reorder) {
    sides[vertex] ^= 1;
    lowerLoad += sides[vertex] == 0 ? bisection.loads()[vertex] : -bisection.loads()[vertex];
    cost -= gains[vertex];
    gains[vertex] = -gains[vertex];
    cutArcs[vertex] = graph.degree(vertex) - cutArcs[vertex];
    for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
      int neighbour = graph.neighbours()[arc];
      int parted = sides[neighbour] == sides[vertex] ? -1 : 1;
      gains[neighbour] += 2 * parted * graph.weights()[arc];
      cutArcs[neighbour] += parted;
      if (reorder && !locked[neighbour]) {
        heaps[sides[neighbour]].offer(neighbour);
      }
    }
  }
}
