package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.pme.EwaldErfTable;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import org.jspecify.annotations.Nullable;

/**
 * The nonbonded interaction of two atoms, in double precision, with NAMD's functional forms.
 *
 * <p>With PME, the electrostatic energy is the real-space part, {@code erfc(beta r) / r}. Without
 * it, 1/r is multiplied by {@code (1 - shiftSlope r²)²}, where the slope is 0 without switching.
 *
 * @param coulomb the Coulomb constant over the dielectric
 * @param erfTable null without PME
 */
public record PairPotential(
    double cutoffSquared,
    VdwSwitching vdw,
    double shiftSlope,
    double coulomb,
    @Nullable EwaldErfTable erfTable) {

  public static PairPotential of(NonbondedSettings settings) {
    double outer = settings.cutoff() * settings.cutoff();
    PmeSettings pme = settings.pme();
    return new PairPotential(
        outer,
        VdwSwitching.of(settings),
        settings.switching() ? 1 / outer : 0,
        PhysicalConstants.COULOMB / settings.dielectric(),
        pme == null ? null : new EwaldErfTable(settings.cutoff(), pme.tolerance()));
  }

  /**
   * Adds a pair's energies.
   *
   * @param charges the product of the two charges
   * @return the repulsive force divided by the distance; multiplied by the displacement, it is the
   *     force
   */
  public double evaluate(
      double r2, double charges, double rmin, double depth, PotentialEnergies energies) {
    if (r2 >= cutoffSquared) {
      return 0;
    }
    double inverse2 = 1 / r2;
    double inverse = Math.sqrt(r2) * inverse2;
    double rmin3 = rmin * rmin * rmin;
    double rmin6 = rmin3 * rmin3;
    double repulsion =
        vdw.evaluate(r2, inverse, depth * rmin6 * rmin6, 2 * depth * rmin6, energies);
    double strength = coulomb * charges;
    if (erfTable != null) {
      energies.add(EnergyTerm.ELECT, strength * (inverse - erfTable.energy(r2)));
      return repulsion + strength * (inverse * inverse2 - erfTable.repulsion(r2));
    }
    double shift = 1 - shiftSlope * r2;
    double elect = strength * inverse * shift;
    energies.add(EnergyTerm.ELECT, elect * shift);
    return repulsion + elect * (inverse2 + 3 * shiftSlope);
  }
}
