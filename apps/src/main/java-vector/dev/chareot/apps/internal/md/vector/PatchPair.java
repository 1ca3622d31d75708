package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/** The two patches of a compute at one step. */
final class PatchPair {
  final PatchClusters first;
  final PatchClusters second;

  // The vector from the first patch's centre to that of the second patch's image.
  final float offsetX;
  final float offsetY;
  final float offsetZ;

  /** The translation from the second patch to that image. */
  final double[] shift;

  /** Pairs two patches, given the shift of the second's image in the initial cell. */
  PatchPair(
      PatchClusters first, PatchClusters second, double shiftX, double shiftY, double shiftZ) {
    double[] scale = first.atoms.cellScale();
    this.first = first;
    this.second = second;
    this.shift = new double[] {shiftX * scale[0], shiftY * scale[1], shiftZ * scale[2]};
    this.offsetX = (float) (second.centre[0] + shift[0] - first.centre[0]);
    this.offsetY = (float) (second.centre[1] + shift[1] - first.centre[1]);
    this.offsetZ = (float) (second.centre[2] + shift[2] - first.centre[2]);
  }

  /**
   * Writes the positions of the first patch's clusters that a list touches, relative to the centre
   * of the second patch's image.
   */
  void moveFirst(PairList list, float[] moved) {
    float[] own = first.positions;
    FloatVector x = broadcast(SPECIES, offsetX);
    FloatVector y = broadcast(SPECIES, offsetY);
    FloatVector z = broadcast(SPECIES, offsetZ);
    int from = list.firstTouched(PairList.Side.FIRST);
    for (int i = from; i < from + list.touchedCount(PairList.Side.FIRST); i++) {
      int first = list.values[i];
      int at = SimdLayout.bounded(SimdLayout.START + 3 * first);
      fromArray(SPECIES, own, at).sub(x).intoArray(moved, at);
      fromArray(SPECIES, own, at + WIDTH).sub(y).intoArray(moved, at + WIDTH);
      fromArray(SPECIES, own, at + 2 * WIDTH).sub(z).intoArray(moved, at + 2 * WIDTH);
    }
  }

  /**
   * How far the barostat has moved the two patches relative to each other since they had this
   * offset.
   */
  double relativeShiftSince(float earlierX, float earlierY, float earlierZ) {
    float x = offsetX - earlierX;
    float y = offsetY - earlierY;
    float z = offsetZ - earlierZ;
    return Math.sqrt(x * x + y * y + z * z);
  }

  /**
   * One component of the displacement from an atom of the first patch to an atom of the second
   * patch's image.
   */
  double separation(int slot, int other, int axis) {
    return second.atoms.positions()[3 * other + axis]
        + shift[axis]
        - first.atoms.positions()[3 * slot + axis];
  }

  /** Whether a patch interacts with itself, or with its own image. */
  boolean isOnePatch() {
    return first.atoms.patch() == second.atoms.patch();
  }
}
