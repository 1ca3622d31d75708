package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.VectorMath;

/** Projects a position onto a {@link PatchAxis}, giving its coordinate along that axis. */
public record AxisProjection(double[] direction, double zero) {
  public double project(double[] positions, int slot) {
    return VectorMath.dot(direction, positions, 3 * slot) - zero;
  }
}
