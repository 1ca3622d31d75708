package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * Thermal changes to a patch's velocities: Maxwell sampling, the Langevin thermostat, and drift
 * removal.
 */
final class ThermalVelocities {
  private static final double PS_PER_FS = 1e-3;

  private ThermalVelocities() {}

  /** Draws every velocity from the Maxwell distribution. */
  static void drawMaxwell(PatchAtoms patch, double kelvin, CounterBasedRandom random) {
    for (int slot = 0; slot < patch.count(); slot++) {
      randomize(patch, slot, 0, kelvin, random);
    }
    patch.constrainMotion(patch.atoms.velocities());
  }

  /**
   * Applies a whole step of Langevin friction and random force, integrated exactly. Doing this
   * between Verlet steps keeps the reported velocities at the right temperature even with long
   * steps.
   */
  static void applyLangevin(PatchAtoms patch, Thermostat.Langevin bath, int step) {
    DynamicsSettings settings = patch.dynamics.settings();
    CounterBasedRandom random =
        new CounterBasedRandom(settings.seed(), CounterBasedRandom.Purpose.FRICTION, step);
    double lastDamping = 0;
    double kept = 1;
    for (int slot = 0; slot < patch.count(); slot++) {
      double damping = bath.dampingPerPs()[patch.atoms.ids()[slot]];
      if (damping > 0) {
        if (damping != lastDamping) {
          lastDamping = damping;
          kept = StrictMath.exp(-damping * PS_PER_FS * settings.timestepFs());
        }
        randomize(patch, slot, kept, bath.kelvin(), random);
      }
    }
  }

  private static void randomize(
      PatchAtoms patch, int slot, double kept, double kelvin, CounterBasedRandom random) {
    double variance =
        PhysicalConstants.BOLTZMANN
            * PhysicalConstants.KCAL_PER_MOL
            * kelvin
            * patch.mobility[slot];
    double spread = Math.sqrt(variance * (1 - kept * kept));
    double[] velocities = patch.atoms.velocities();
    random.select(patch.atoms.ids()[slot]);
    for (int i = 3 * slot; i < 3 * slot + 3; i++) {
      velocities[i] = kept * velocities[i] + spread * random.nextGaussian();
    }
  }

  static void measureMomentum(PatchAtoms patch, Observables observables) {
    double[] v = patch.atoms.velocities();
    for (int slot = 0, x = 0; slot < patch.count(); slot++, x += 3) {
      VectorMath.add(observables.momentum, 0, patch.mass[slot], v[x], v[x + 1], v[x + 2]);
      observables.movingMass += patch.mobility[slot] > 0 ? patch.mass[slot] : 0;
    }
  }

  static void removeDrift(PatchAtoms patch, double[] drift) {
    for (int slot = 0; slot < patch.count(); slot++) {
      VectorMath.add(patch.atoms.velocities(), 3 * slot, -1, drift[0], drift[1], drift[2]);
    }
    patch.constrainMotion(patch.atoms.velocities());
  }
}
