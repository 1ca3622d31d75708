package dev.chareot.apps.internal.queens;

/** A full board, with the rank of the branch that found it. */
record Solution(long rank, int[] columns) {
  static final Solution NONE = new Solution(Long.MAX_VALUE, new int[0]);
}
