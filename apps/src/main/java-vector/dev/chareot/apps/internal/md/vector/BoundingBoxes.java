package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.START;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;

import org.jspecify.annotations.Nullable;

/** Axis-aligned boxes around runs of atoms, in the {@link SimdLayout} with one box in each lane. */
final class BoundingBoxes {
  final float[] centres;
  final float[] halfSides;

  /** One box around all of these. */
  private final @Nullable BoundingBoxes union;

  private BoundingBoxes(int boxes, @Nullable BoundingBoxes union) {
    this.union = union;
    this.centres = new float[SimdLayout.length(boxes)];
    this.halfSides = new float[centres.length];
  }

  /** A box around each cluster. */
  static BoundingBoxes ofClusters(float[] positions, int atoms) {
    BoundingBoxes boxes = new BoundingBoxes(SimdLayout.clusters(atoms), new BoundingBoxes(1, null));
    for (int first = 0; first < atoms; first += WIDTH) {
      for (int axis = 0; axis < 3; axis++) {
        int from = SimdLayout.placeOf(first) + axis * WIDTH;
        boxes.enclose(first / WIDTH, axis, positions, from, from + Math.min(WIDTH, atoms - first));
      }
    }
    boxes.fitUnion(SimdLayout.clusters(atoms));
    return boxes;
  }

  private void enclose(int box, int axis, float[] positions, int from, int to) {
    int low = Integer.MAX_VALUE;
    int high = Integer.MIN_VALUE;
    for (int i = from; i < to; i++) {
      int rank = rank(Float.floatToRawIntBits(positions[i]));
      low = Math.min(low, rank);
      high = Math.max(high, rank);
    }
    set(box, axis, Float.intBitsToFloat(rank(low)), Float.intBitsToFloat(rank(high)));
  }

  /** Turns a float's bits into an integer of the same order, which compares faster, and back. */
  private static int rank(int bits) {
    return bits ^ ((bits >> (Integer.SIZE - 1)) >>> 1);
  }

  BoundingBoxes union() {
    return union == null ? this : union;
  }

  private void fitUnion(int count) {
    for (int axis = 0; axis < 3 && count > 0; axis++) {
      float low = Float.MAX_VALUE;
      float high = -Float.MAX_VALUE;
      for (int box = 0; box < count; box++) {
        int at = SimdLayout.placeOf(box) + axis * WIDTH;
        low = Math.min(low, centres[at] - halfSides[at]);
        high = Math.max(high, centres[at] + halfSides[at]);
      }
      union().set(0, axis, low, high);
    }
  }

  private void set(int box, int axis, float low, float high) {
    int at = SimdLayout.placeOf(box) + axis * WIDTH;
    centres[at] = (low + high) / 2;
    halfSides[at] = (high - low) / 2;
  }

  /** The distance along one axis from a box to the first of some others, which are offset. */
  float gap(int box, int axis, float offset, BoundingBoxes others) {
    int at = SimdLayout.placeOf(box) + axis * WIDTH;
    int other = START + axis * WIDTH;
    float apart = Math.abs(centres[at] - offset - others.centres[other]);
    return Math.max(0, apart - halfSides[at] - others.halfSides[other]);
  }
}
