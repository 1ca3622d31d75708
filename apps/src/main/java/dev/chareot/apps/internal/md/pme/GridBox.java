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

  boolean hasSizeOf(GridBox other) {
    return sizeA == other.sizeA && sizeB == other.sizeB && sizeC == other.sizeC;
  }
}
