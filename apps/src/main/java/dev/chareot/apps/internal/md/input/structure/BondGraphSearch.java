package dev.chareot.apps.internal.md.input.structure;

import java.util.Arrays;

/** A breadth-first search from one atom at a time, at a cost that depends on the atoms reached. */
final class BondGraphSearch {
  private final boolean[] seen;
  private final int[] reached;
  private int size;
  private int frontierStart;

  BondGraphSearch(int atomCount) {
    seen = new boolean[atomCount];
    reached = new int[atomCount];
  }

  void restartAt(int atom) {
    while (size > 0) {
      seen[reached[--size]] = false;
    }
    frontierStart = 0;
    reach(atom);
  }

  /** Extends the search by one bond. */
  void expandFrontier(AtomAdjacency neighbours) {
    for (int end = size; frontierStart < end; frontierStart++) {
      reachPartnersOf(reached[frontierStart], neighbours);
    }
  }

  /** Adds to the frontier all that is linked to it, at no further distance. */
  void widenFrontier(AtomAdjacency links) {
    for (int at = frontierStart; at < size; at++) {
      reachPartnersOf(reached[at], links);
    }
  }

  void reachPartnersOf(int atom, AtomAdjacency neighbours) {
    for (int at = neighbours.start()[atom]; at < neighbours.start()[atom + 1]; at++) {
      reach(neighbours.partners()[at]);
    }
  }

  private void reach(int atom) {
    if (!seen[atom]) {
      seen[atom] = true;
      reached[size++] = atom;
    }
  }

  /** The atoms first reached by the latest {@link #expandFrontier}, or linked to those. */
  int[] frontier() {
    return Arrays.copyOfRange(reached, frontierStart, size);
  }

  /** Every atom reached but the start, ascending. */
  int[] sortedOthers() {
    int[] others = Arrays.copyOfRange(reached, 1, size);
    Arrays.sort(others);
    return others;
  }
}
