package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * The box of PME grid points around one patch's atoms. It is not wrapped, so it may extend outside
 * the cell.
 */
@TypeTag("md.pme-box")
public record GridBox(
    @MemberTag(1) int firstA,
    @MemberTag(2) int firstB,
    @MemberTag(3) int firstC,
    @MemberTag(4) int sizeA,
    @MemberTag(5) int sizeB,
    @MemberTag(6) int sizeC) {
  @MemberTag(7)
  static final GridBox EMPTY = new GridBox(0, 0, 0, 0, 0, 0);

  /** The smallest box that contains this one and another. */
  GridBox union(GridBox other) {
    if (sizeC == 0 || other.sizeC == 0) {
      return sizeC == 0 ? other : this;
    }
    int a = Math.min(firstA, other.firstA);
    int b = Math.min(firstB, other.firstB);
    int c = Math.min(firstC, other.firstC);
    return new GridBox(
        a,
        b,
        c,
        Math.max(firstA + sizeA, other.firstA + other.sizeA) - a,
        Math.max(firstB + sizeB, other.firstB + other.sizeB) - b,
        Math.max(firstC + sizeC, other.firstC + other.sizeC) - c);
  }
}
