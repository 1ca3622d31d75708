package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.Shape;

/**
 * A region of extra work, heaviest at its centre, that circles the grid along the first axis so
 * that the load keeps changing.
 */
final class MovingHotspot {
  private static final int STEPS_PER_LAP = 1000;
  private static final int PEAK_EXTRA_SWEEPS = 8;

  /** The hotspot's radius, as a fraction of the grid's side. */
  private static final double RADIUS = 0.25;

  private MovingHotspot() {}

  static int extraSweeps(Shape chares, int chare, int step) {
    int[] coordinates = chares.coordinatesOf(chare);
    double distance = 0;
    for (int axis = 0; axis < coordinates.length; axis++) {
      double centre = axis == 0 ? (double) step / STEPS_PER_LAP : 0;
      double apart = (double) coordinates[axis] / chares.extent(axis) - centre;
      distance = Math.max(distance, Math.abs(apart - Math.rint(apart)));
    }
    return (int) Math.round(PEAK_EXTRA_SWEEPS * Math.max(0, 1 - distance / RADIUS));
  }
}
