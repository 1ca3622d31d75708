package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;

/** Torsions with a harmonic potential: most impropers, and dihedrals of multiplicity 0. */
public record HarmonicTorsions(EnergyTerm reportedAs, int[] atoms, HarmonicPotential[] potentials)
    implements BondedTerms {
  private static final int ROW = 1 + TorsionGeometry.ATOMS;
  private static final double TURN = 2 * Math.PI;

  @Override
  public int arity() {
    return TorsionGeometry.ATOMS;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies) {
    TorsionGeometry torsion = new TorsionGeometry();
    double energy = 0;
    for (int row = 0; row < rows * ROW; row += ROW) {
      HarmonicPotential harmonic = potentials[work[row]];
      torsion.measure(work, row + 1, positions);
      double twist = torsion.angle() - harmonic.equilibrium();
      twist -= TURN * Math.rint(twist * (1 / TURN));
      energy += harmonic.forceConstant() * twist * twist;
      torsion.addForces(work, row + 1, 2 * harmonic.forceConstant() * twist, forces);
    }
    energies.add(reportedAs, energy);
  }
}
