package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;

/**
 * CMAP cross-terms. Each is a function of two torsions: that of its first four atoms and that of
 * its last four.
 */
public record CmapCrossTerms(int[] atoms, CmapSurface[] maps) implements BondedTerms {
  private static final int ARITY = 2 * TorsionGeometry.ATOMS;

  @Override
  public int arity() {
    return ARITY;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies) {
    TorsionGeometry phi = new TorsionGeometry();
    TorsionGeometry psi = new TorsionGeometry();
    double[] slopes = new double[2];
    double energy = 0;
    for (int row = 0; row < rows * (1 + ARITY); row += 1 + ARITY) {
      int phiAt = row + 1;
      int psiAt = phiAt + TorsionGeometry.ATOMS;
      phi.measure(work, phiAt, positions);
      psi.measure(work, psiAt, positions);
      energy += maps[work[row]].energy(phi.angle(), psi.angle(), slopes);
      phi.addForces(work, phiAt, slopes[0], forces);
      psi.addForces(work, psiAt, slopes[1], forces);
    }
    energies.add(EnergyTerm.DIHEDRAL, energy);
  }
}
