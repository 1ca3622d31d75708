package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;

/** Harmonic angles with their Urey-Bradley terms. The vertex is each term's second atom. */
public record HarmonicAngles(int[] atoms, AnglePotential[] potentials) implements BondedTerms {
  private static final int ARITY = 3;

  /** Below this, a squared sine worked out from the cosine is rounding error. */
  private static final double MIN_SINE_SQUARED = 1e-16;

  /** A copy with only the terms that have the given numbers. */
  public HarmonicAngles only(int[] numbers) {
    return new HarmonicAngles(
        atomsOf(numbers),
        Arrays.stream(numbers).mapToObj(term -> potentials[term]).toArray(AnglePotential[]::new));
  }

  @Override
  public int arity() {
    return ARITY;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies) {
    BondVector left = new BondVector();
    BondVector right = new BondVector();
    double energy = 0;
    for (int row = 0; row < rows * (1 + ARITY); row += 1 + ARITY) {
      AnglePotential potential = potentials[work[row]];
      int first = work[row + 1];
      int vertex = work[row + 2];
      int last = work[row + 3];
      left.measure(positions, vertex, first);
      right.measure(positions, vertex, last);
      double leftSquared = left.dot(left) + BondVector.TINY;
      double rightSquared = right.dot(right) + BondVector.TINY;
      double dot = left.dot(right);

      double lengthsSquared = leftSquared * rightSquared;
      double crossSquared = lengthsSquared - dot * dot;
      double leastSquared = MIN_SINE_SQUARED * lengthsSquared;
      double cross = Math.sqrt(crossSquared > leastSquared ? crossSquared : leastSquared);
      double inverseLengths = VectorMath.inverseSqrt(lengthsSquared);
      double cos = dot * inverseLengths;
      double sin = cross * inverseLengths;
      double opening = FastAtan2.angle(sin, cos) - potential.angle().equilibrium();
      energy += potential.angle().forceConstant() * opening * opening;

      // Each outer atom's force is a multiple of its own arm plus a multiple of the other arm.
      double across = 2 * potential.angle().forceConstant() / cross * opening;
      double along = -across * (cos * inverseLengths);
      double alongLeft = along * rightSquared;
      double alongRight = along * leftSquared;

      HarmonicPotential ureyBradley = potential.ureyBradley();
      if (!ureyBradley.isZero()) {
        double span = Math.sqrt(Math.abs(leftSquared + rightSquared - 2 * dot));
        double extension = span - ureyBradley.equilibrium();
        energy += ureyBradley.forceConstant() * extension * extension;
        double pull = span > 0 ? 2 * ureyBradley.forceConstant() * extension / span : 0;
        across += pull;
        alongLeft -= pull;
        alongRight -= pull;
      }
      left.addTo(forces, first, alongLeft, right, across);
      left.addTo(forces, last, across, right, alongRight);
      left.addTo(forces, vertex, -alongLeft - across, right, -alongRight - across);
    }
    energies.add(EnergyTerm.ANGLE, energy);
  }
}
