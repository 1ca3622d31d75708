package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/**
 * A patch's positions at the step when pair lists were built. It gives the clusters' bounding boxes
 * for the search, and the displacement since then, which decides when a list is rebuilt.
 */
final class ReferencePositions {
  /**
   * The centre of each cluster's bounding box, in the {@link SimdLayout} with one box in each lane.
   */
  final float[] centres;

  /** Half of each box's sides, in the same layout. */
  final float[] halfSides;

  private final float[] positions;
  // The bounding box of all the atoms.
  private final float[] lowest = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
  private final float[] highest = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};

  /** The greatest squared displacement in each lane. */
  private final float[] furthest = new float[SimdLayout.WIDTH];

  /** Is written after {@link #maxDisplacement}, so that readers need no lock. */
  private volatile int displacementStep;

  private double maxDisplacement;

  ReferencePositions(float[] positions, int atoms, int step) {
    this.positions = positions;
    this.displacementStep = step;
    this.centres = new float[SimdLayout.length(SimdLayout.clusters(atoms))];
    this.halfSides = new float[centres.length];
    for (int first = 0; first < atoms; first += SimdLayout.WIDTH) {
      for (int axis = 0; axis < 3; axis++) {
        bound(first, Math.min(SimdLayout.WIDTH, atoms - first), axis);
      }
    }
  }

  private void bound(int first, int lanes, int axis) {
    int from = SimdLayout.placeOf(first) + axis * SimdLayout.WIDTH;
    int at = SimdLayout.placeOf(first / SimdLayout.WIDTH) + axis * SimdLayout.WIDTH;
    float low = positions[from];
    float high = low;
    for (int i = from + 1; i < from + lanes; i++) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    centres[at] = (low + high) / 2;
    halfSides[at] = (high - low) / 2;
    lowest[axis] = Math.min(lowest[axis], low);
    highest[axis] = Math.max(highest[axis], high);
  }

  /** The distance along one axis between a box and the bounding box of all the atoms. */
  float gapTo(int axis, float centre, float half) {
    return Math.max(0, Math.max(lowest[axis] - centre, centre - highest[axis]) - half);
  }

  /**
   * The furthest that any atom has moved from these positions. The first caller in a step
   * calculates it.
   */
  double maxDisplacementAt(int step, float[] now) {
    if (displacementStep != step) {
      measureDisplacement(step, now);
    }
    return maxDisplacement;
  }

  private synchronized void measureDisplacement(int step, float[] now) {
    if (displacementStep != step) {
      maxDisplacement = Math.sqrt(furthestSquared(now));
      displacementStep = step;
    }
  }

  private float furthestSquared(float[] now) {
    Arrays.fill(furthest, 0);
    for (int x = SimdLayout.START; x < now.length; x += SimdLayout.STRIDE) {
      int y = x + SimdLayout.WIDTH;
      int z = y + SimdLayout.WIDTH;
      FloatVector dx = fromArray(SPECIES, now, x).sub(fromArray(SPECIES, positions, x));
      FloatVector dy = fromArray(SPECIES, now, y).sub(fromArray(SPECIES, positions, y));
      FloatVector dz = fromArray(SPECIES, now, z).sub(fromArray(SPECIES, positions, z));
      dx.fma(dx, dy.fma(dy, dz.mul(dz)))
          .max(fromArray(SPECIES, furthest, 0))
          .intoArray(furthest, 0);
    }
    float most = 0;
    for (float lane : furthest) {
      most = Math.max(most, lane);
    }
    return most;
  }
}
