package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PmeForces;
import dev.chareot.apps.internal.md.system.ForceRange;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The forces on a patch at one step: the computes' sum, and PME's if that step has them. */
public record StepForces(ForceSum sum, @Nullable PmeForces pmeForces) {
  private static final List<ForceRange> RANGES = List.of(ForceRange.values());

  /**
   * Subtracts the sum of position times PME force from the virial. That sum is meaningless for a
   * periodic force; the slabs supply the true virial.
   */
  void subtractPmeVirial(double[] positions, double[] origin, EnergySum energySum) {
    for (int axis = 0; pmeForces != null && axis < 3; axis++) {
      double virial = 0;
      for (int i = axis; i < positions.length; i += 3) {
        virial += (positions[i] - origin[axis]) * pmeForces.components()[i];
      }
      energySum.addVirial(axis, -virial);
    }
  }

  /** Writes the sum of the force ranges, each multiplied by its weight. */
  void write(double[] forces, ToIntFunction<ForceRange> weight) {
    Arrays.fill(forces, 0);
    for (ForceRange range : RANGES) {
      sum.addTo(forces, range, weight.applyAsInt(range));
    }
    if (pmeForces != null) {
      double far = weight.applyAsInt(ForceRange.LONG_RANGE);
      float[] components = pmeForces.components();
      for (int i = 0; i < forces.length; i++) {
        forces[i] += far * components[i];
      }
    }
  }
}
