package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.Units;

/**
 * The interaction of two atoms, in double precision, with NAMD's forms.
 *
 * <p>Van der Waals energy is multiplied by {@code y² (3 - 2y)}, where {@code y = min(1,
 * switchOffset - switchSlope r²)} falls from 1 at the switching distance to 0 at the cutoff.
 * Electrostatic energy is multiplied by {@code (1 - shiftSlope r²)²}. Without switching both slopes
 * are 0, so one formula serves for both.
 *
 * @param coulomb the Coulomb constant over the dielectric
 */
public record PairPotential(
    double cutoffSquared,
    double switchOffset,
    double switchSlope,
    double shiftSlope,
    double coulomb) {

  public static PairPotential of(NonbondedSettings settings) {
    double outer = settings.cutoff() * settings.cutoff();
    double coulomb = Units.COULOMB / settings.dielectric();
    if (!settings.switching()) {
      return new PairPotential(outer, 1, 0, 0, coulomb);
    }
    double slope = 1 / (outer - settings.switchDistance() * settings.switchDistance());
    return new PairPotential(outer, outer * slope, slope, 1 / outer, coulomb);
  }

  /**
   * Adds a pair's energies.
   *
   * @param charges the product of the two charges
   * @return the repulsion over the distance: times the separation, it is the force
   */
  public double evaluate(double r2, double charges, double rmin, double depth, Energies energies) {
    if (r2 >= cutoffSquared) {
      return 0;
    }
    double inverse2 = 1 / r2;
    double ratio2 = rmin * rmin * inverse2;
    double ratio6 = ratio2 * ratio2 * ratio2;
    double vdw = depth * ratio6 * (ratio6 - 2);
    double y = Math.min(1, switchOffset - switchSlope * r2);
    double switched = y * y * (3 - 2 * y);
    double shift = 1 - shiftSlope * r2;
    double elect = coulomb * charges * Math.sqrt(inverse2) * shift;
    energies.add(EnergyTerm.VDW, vdw * switched);
    energies.add(EnergyTerm.ELECT, elect * shift);
    return 12 * depth * ratio6 * (ratio6 - 1) * inverse2 * switched
        + 12 * vdw * y * (1 - y) * switchSlope
        + elect * (inverse2 + 3 * shiftSlope);
  }

  /** Adds a repulsion along a separation to the force whose x is at a place. */
  static void push(double[] forces, int place, double repulsion, double dx, double dy, double dz) {
    forces[place] += repulsion * dx;
    forces[place + 1] += repulsion * dy;
    forces[place + 2] += repulsion * dz;
  }
}
