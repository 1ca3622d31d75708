package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** A full board, with the rank of the branch that found it. */
@TypeTag("queens.solution")
record RankedSolution(@MemberTag(1) long rank, @MemberTag(2) int[] columns) {
  @MemberTag(3)
  static final RankedSolution NONE = new RankedSolution(Long.MAX_VALUE, new int[0]);
}
