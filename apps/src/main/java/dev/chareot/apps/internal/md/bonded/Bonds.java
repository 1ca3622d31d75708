package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import java.util.Arrays;

/** Harmonic bonds, with a spring for each. */
public record Bonds(int[] atoms, Spring[] springs) implements BondedTerms {
  private static final int ARITY = 2;

  /** The terms with some numbers. */
  public Bonds only(int[] numbers) {
    return new Bonds(
        atomsOf(numbers),
        Arrays.stream(numbers).mapToObj(term -> springs[term]).toArray(Spring[]::new));
  }

  @Override
  public int arity() {
    return ARITY;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, Energies energies) {
    Separation bond = new Separation();
    double energy = 0;
    for (int row = 0; row < rows * (1 + ARITY); row += 1 + ARITY) {
      Spring spring = springs[work[row]];
      int first = work[row + 1];
      int second = work[row + 2];
      bond.measure(positions, first, second);
      double length = Math.sqrt(bond.dot(bond) + Separation.TINY);
      double stretch = length - spring.rest();
      energy += spring.stiffness() * stretch * stretch;
      double pull = 2 * spring.stiffness() * stretch / length;
      bond.addTo(forces, first, pull);
      bond.addTo(forces, second, -pull);
    }
    energies.add(EnergyTerm.BOND, energy);
  }
}
