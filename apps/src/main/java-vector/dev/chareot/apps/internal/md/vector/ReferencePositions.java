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
  final BoundingBoxes clusters;

  /** One box around all the atoms. */
  final BoundingBoxes whole;

  private final float[] positions;

  /** The greatest squared displacement in each lane. */
  private final float[] furthest = new float[SimdLayout.WIDTH];

  /** Is written after {@link #maxDisplacement}, so that readers need no lock. */
  private volatile int displacementStep;

  private double maxDisplacement;

  ReferencePositions(float[] positions, int atoms, int step) {
    this.positions = positions;
    this.displacementStep = step;
    this.clusters = BoundingBoxes.ofClusters(positions, atoms);
    this.whole = clusters.union(SimdLayout.clusters(atoms));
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
