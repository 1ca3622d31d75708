package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.OptionalInt;

/** Projects a position onto a {@link PatchAxis}, giving its coordinate along that axis. */
public record AxisProjection(double[] direction, double zero) {
  public double project(double[] positions, int slot) {
    return VectorMath.dot(direction, positions, 3 * slot) - zero;
  }

  /** The first slot whose coordinate is outside a range. */
  OptionalInt firstOutside(double[] positions, double lowest, double highest) {
    double x = direction[0];
    double y = direction[1];
    double z = direction[2];
    for (int at = 0; at < positions.length - 2; at += 3) {
      double coordinate = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] - zero;
      if (coordinate < lowest || coordinate > highest) {
        return OptionalInt.of(at / 3);
      }
    }
    return OptionalInt.empty();
  }
}
