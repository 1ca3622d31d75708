package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import java.util.Arrays;

/** Harmonic angles with their Urey-Bradley terms. The vertex is each term's second atom. */
public record Angles(int[] atoms, Bend[] bends) implements BondedTerms {
  private static final int ARITY = 3;

  /** Below this, a squared sine worked out from the cosine is rounding error. */
  private static final double MIN_SINE_SQUARED = 1e-16;

  /** The terms with some numbers. */
  public Angles only(int[] numbers) {
    return new Angles(
        atomsOf(numbers),
        Arrays.stream(numbers).mapToObj(term -> bends[term]).toArray(Bend[]::new));
  }

  @Override
  public int arity() {
    return ARITY;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, Energies energies) {
    Separation left = new Separation();
    Separation right = new Separation();
    double energy = 0;
    for (int row = 0; row < rows * (1 + ARITY); row += 1 + ARITY) {
      Bend bend = bends[work[row]];
      int first = work[row + 1];
      int vertex = work[row + 2];
      int last = work[row + 3];
      left.measure(positions, vertex, first);
      right.measure(positions, vertex, last);
      double leftSquared = left.dot(left) + Separation.TINY;
      double rightSquared = right.dot(right) + Separation.TINY;
      double dot = left.dot(right);

      double inverseLengths = 1 / Math.sqrt(leftSquared * rightSquared);
      double cos = dot * inverseLengths;
      double sinSquared = 1 - cos * cos;
      double sin = Math.sqrt(sinSquared > MIN_SINE_SQUARED ? sinSquared : MIN_SINE_SQUARED);
      double opening = UnitCircle.angle(sin, cos) - bend.angle().rest();
      energy += bend.angle().stiffness() * opening * opening;

      // Each outer atom's force is a multiple of its own arm plus a multiple of the other arm.
      double across = 2 * bend.angle().stiffness() * opening * inverseLengths / sin;
      double along = -across * cos * inverseLengths;
      double alongLeft = along * rightSquared;
      double alongRight = along * leftSquared;

      Spring ureyBradley = bend.ureyBradley();
      if (!ureyBradley.slack()) {
        double span = Math.sqrt(Math.abs(leftSquared + rightSquared - 2 * dot));
        double stretch = span - ureyBradley.rest();
        energy += ureyBradley.stiffness() * stretch * stretch;
        double pull = span > 0 ? 2 * ureyBradley.stiffness() * stretch / span : 0;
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
