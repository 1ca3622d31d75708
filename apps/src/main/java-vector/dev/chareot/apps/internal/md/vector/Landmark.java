package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** A patch's positions when some lists were built: their bounding boxes, and the drift since. */
final class Landmark {
  /** The centre of each cluster's box, laid out as in {@link Lanes} with clusters for atoms. */
  final float[] centres;

  /** Half of each box's sides, in the same layout. */
  final float[] halves;

  private final float[] positions;
  // Along each axis, the ends of the box around all the atoms.
  private final float[] lowest = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
  private final float[] highest = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};

  /** Lane by lane, the greatest squared drift. */
  private final float[] furthest = new float[Lanes.WIDTH];

  private int driftStep;
  private double drift;

  Landmark(float[] positions, int atoms, int step) {
    this.positions = positions;
    this.driftStep = step;
    this.centres = new float[Lanes.length(Lanes.clusters(atoms))];
    this.halves = new float[centres.length];
    for (int first = 0; first < atoms; first += Lanes.WIDTH) {
      for (int axis = 0; axis < 3; axis++) {
        bound(first, Math.min(Lanes.WIDTH, atoms - first), axis);
      }
    }
  }

  private void bound(int first, int lanes, int axis) {
    int from = Lanes.placeOf(first) + axis * Lanes.WIDTH;
    int at = Lanes.placeOf(first / Lanes.WIDTH) + axis * Lanes.WIDTH;
    float low = positions[from];
    float high = low;
    for (int i = from + 1; i < from + lanes; i++) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    centres[at] = (low + high) / 2;
    halves[at] = (high - low) / 2;
    lowest[axis] = Math.min(lowest[axis], low);
    highest[axis] = Math.max(highest[axis], high);
  }

  /** How far a box is from that of all the atoms, along one axis. */
  float gapTo(int axis, float centre, float half) {
    return Math.max(0, Math.max(lowest[axis] - centre, centre - highest[axis]) - half);
  }

  /** The furthest that any atom has moved. The first compute to ask in a step works it out. */
  synchronized double driftAt(int step, float[] now) {
    if (driftStep != step) {
      driftStep = step;
      drift = Math.sqrt(furthestSquared(now));
    }
    return drift;
  }

  private float furthestSquared(float[] now) {
    Arrays.fill(furthest, 0);
    for (int x = Lanes.START; x < now.length; x += Lanes.STRIDE) {
      int y = x + Lanes.WIDTH;
      int z = y + Lanes.WIDTH;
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
