package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;

/**
 * Torsions whose energy is a sum of cosines: most dihedrals, and a few impropers.
 *
 * @param series each term's cosines, by ascending multiplicity
 */
public record PeriodicTorsions(EnergyTerm reportedAs, int[] atoms, CosinePotential[][] series)
    implements BondedTerms {
  private static final int ROW = 1 + TorsionGeometry.ATOMS;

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
      torsion.measure(work, row + 1, positions);
      double slope = 0;
      // cos(nφ) and sin(nφ), raised one multiple at a time by the angle-sum rule.
      int multiple = 1;
      double cos = torsion.cos();
      double sin = torsion.sin();
      for (CosinePotential cosine : series[work[row]]) {
        for (; multiple < cosine.multiplicity(); multiple++) {
          double nextCos = cos * torsion.cos() - sin * torsion.sin();
          sin = sin * torsion.cos() + cos * torsion.sin();
          cos = nextCos;
        }
        energy += cosine.amplitude() * (1 + cos * cosine.cosPhase() + sin * cosine.sinPhase());
        slope +=
            cosine.amplitude() * multiple * (cos * cosine.sinPhase() - sin * cosine.cosPhase());
      }
      torsion.addForces(work, row + 1, slope, forces);
    }
    energies.add(reportedAs, energy);
  }
}
