package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.jspecify.annotations.Nullable;

/**
 * A patch's positions at the step when pair lists were built. It gives the clusters' bounding boxes
 * for the search, and the displacement since then, which decides when a list is rebuilt.
 */
final class ReferencePositions {
  private final float[] positions;
  private final int atoms;
  private @Nullable BoundingBoxes boxes;

  /** The greatest squared displacement in each lane. */
  private final float[] furthest = new float[SimdLayout.WIDTH];

  /** Is written after {@link #maxDisplacement}, so that readers need no lock. */
  private volatile int displacementStep;

  private double maxDisplacement;

  ReferencePositions(float[] positions, int atoms, int step) {
    this.positions = positions;
    this.displacementStep = step;
    this.atoms = atoms;
  }

  /** The clusters' boxes, which only a search needs. */
  synchronized BoundingBoxes boxes() {
    if (boxes == null) {
      boxes = BoundingBoxes.ofClusters(positions, atoms);
    }
    return boxes;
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
    // Squares are in the order of their bits, which are quicker to compare.
    IntVector greatest = FloatVector.zero(SPECIES).reinterpretAsInts();
    for (int x = SimdLayout.START; x < now.length; x += SimdLayout.STRIDE) {
      int y = x + SimdLayout.WIDTH;
      int z = y + SimdLayout.WIDTH;
      FloatVector dx = fromArray(SPECIES, now, x).sub(fromArray(SPECIES, positions, x));
      FloatVector dy = fromArray(SPECIES, now, y).sub(fromArray(SPECIES, positions, y));
      FloatVector dz = fromArray(SPECIES, now, z).sub(fromArray(SPECIES, positions, z));
      greatest = greatest.max(dx.fma(dx, dy.fma(dy, dz.mul(dz))).reinterpretAsInts());
    }
    greatest.reinterpretAsFloats().intoArray(furthest, 0);
    float most = 0;
    for (float lane : furthest) {
      most = Math.max(most, lane);
    }
    return most;
  }
}
