package dev.chareot.apps.internal.md.chares;

/**
 * The bonded terms that one compute owns for one cycle.
 *
 * @param firstStep the start of that cycle
 * @param slots the atoms that the terms use, by their place in their patch
 * @param starts where each input's atoms start in {@code slots}, and where the last one's end
 * @param rows for each kind of term, the work list that {@link BondedTerms#evaluate} takes
 */
record BondedList(int firstStep, int[] slots, int[] starts, int[][] rows) {}
