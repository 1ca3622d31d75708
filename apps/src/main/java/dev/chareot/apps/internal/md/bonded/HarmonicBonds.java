package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import java.util.Arrays;

/** Harmonic bonds, with the potential of each. */
public record HarmonicBonds(int[] atoms, HarmonicPotential[] potentials) implements BondedTerms {
  private static final int ARITY = 2;

  /** A copy with only the terms that have the given numbers. */
  public HarmonicBonds only(int[] numbers) {
    return new HarmonicBonds(
        atomsOf(numbers),
        Arrays.stream(numbers)
            .mapToObj(term -> potentials[term])
            .toArray(HarmonicPotential[]::new));
  }

  @Override
  public int arity() {
    return ARITY;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies) {
    BondVector bond = new BondVector();
    double energy = 0;
    for (int row = 0; row < rows * (1 + ARITY); row += 1 + ARITY) {
      HarmonicPotential harmonic = potentials[work[row]];
      int first = work[row + 1];
      int second = work[row + 2];
      bond.measure(positions, first, second);
      double squared = bond.dot(bond) + BondVector.TINY;
      double length = Math.sqrt(squared);
      double extension = length - harmonic.equilibrium();
      energy += harmonic.forceConstant() * extension * extension;
      double pull = 2 * harmonic.forceConstant() / squared * (extension * length);
      bond.addTo(forces, first, pull);
      bond.addTo(forces, second, -pull);
    }
    energies.add(EnergyTerm.BOND, energy);
  }
}
