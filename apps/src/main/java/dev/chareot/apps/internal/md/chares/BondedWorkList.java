package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.system.BondedTerms;

/**
 * The bonded terms that one compute evaluates during one cycle.
 *
 * @param firstStep the start of that cycle
 * @param slots the atoms that the terms use, by their slot in their patch
 * @param starts where each input's atoms start in {@code slots}, and where the last one's end
 * @param ghosts the periodic images needed by terms that cross the cell's boundary, which are
 *     stored after the atoms: for each, the index of its atom and then its shift in cells along a,
 *     b and c
 * @param rows for each kind of term, the work list that {@link BondedTerms#evaluate} takes
 */
record BondedWorkList(int firstStep, int[] slots, int[] starts, int[] ghosts, int[][] rows) {
  static final int GHOST = 4;

  /** The length of an array of vectors that holds the atoms and the ghosts. */
  int places() {
    return 3 * (slots.length + ghosts.length / GHOST);
  }
}
