package dev.chareot.apps.internal.md.vector;

import org.jspecify.annotations.Nullable;

/**
 * How far past the cutoff a pair list reaches, and how much of that the atoms have used up. The
 * buffer is chosen from their usual speed, but it is their measured displacement that guarantees
 * that no pair is missed.
 */
final class ListBuffer {
  /** An extra buffer for the rounding of single-precision distances, in Å. */
  private static final double ROUNDING = 0.01;

  private final double width;

  // The patches' positions, and the offset between them, when the list was made.
  private @Nullable ReferencePositions first;
  private @Nullable ReferencePositions second;
  private float offsetX;
  private float offsetY;
  private float offsetZ;

  /** The step since which the patches have had the atoms that the list is for. */
  private int forAtomsOf;

  /** Takes the width in Å. */
  ListBuffer(double width) {
    this.width = width;
  }

  boolean isUsedUp(int step, PatchPair pair) {
    return first == null
        || second == null
        || forAtomsOf != pair.first.atoms.firstStep()
        || first.maxDisplacementAt(step, pair.first.positions)
                + second.maxDisplacementAt(step, pair.second.positions)
                + pair.relativeShiftSince(offsetX, offsetY, offsetZ)
            > width;
  }

  /** Starts afresh from the current positions, and returns the test for the new list's entries. */
  NearClusters renew(PatchPair pair, double cutoff) {
    first = pair.first.reference();
    second = pair.second.reference();
    offsetX = pair.offsetX;
    offsetY = pair.offsetY;
    offsetZ = pair.offsetZ;
    forAtomsOf = pair.first.atoms.firstStep();
    double reach = cutoff + width + ROUNDING;
    return new NearClusters(pair, (float) (reach * reach));
  }
}
