package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.nonbonded.VdwForm;
import dev.chareot.apps.internal.md.pme.Screening;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * The formulas of {@link PairPotential}, as three factors that depend on r² alone: one for the
 * product of charges, one for {@code 6a} and one for {@code -6b} of {@link VdwForm}. All three are
 * exactly zero past the cutoff.
 *
 * <p>Each loop is one long method, because a vector that crosses a call which is not inlined gets
 * boxed. For the same reason each branch stores its own result. A least or greatest value is taken
 * on a float's bits, which is one instruction where Java's rules for NaN make it six.
 */
final class PairForms {
  /** The screening's energy is a polynomial with this many terms, good to 1e-6 of its largest. */
  private static final int TERMS = 12;

  // Its force is a ratio of polynomials with this many, and as good.
  private static final int UPPER_TERMS = 4;
  private static final int LOWER_TERMS = 5;

  // Places in the table of operands, each a vector with one value in all its lanes.
  private static final int ZERO = Lanes.START;
  private static final int ONE = ZERO + WIDTH;
  private static final int CUTOFF = ZERO + 2 * WIDTH;
  private static final int MINUS_THREE = ZERO + 3 * WIDTH;
  private static final int SIXTH = ZERO + 4 * WIDTH;
  private static final int SLOPE = ZERO + 5 * WIDTH;
  private static final int LINE_START = ZERO + 6 * WIDTH;
  private static final int TWICE_SLOPE = ZERO + 7 * WIDTH;
  private static final int SHIFT_FALL = ZERO + 8 * WIDTH;
  private static final int SHIFT_TERM = ZERO + 9 * WIDTH;
  private static final int REPULSIVE_GAIN = ZERO + 10 * WIDTH;
  private static final int REPULSIVE_END = ZERO + 11 * WIDTH;
  private static final int ATTRACTIVE_GAIN = ZERO + 12 * WIDTH;
  private static final int ATTRACTIVE_END = ZERO + 13 * WIDTH;
  private static final int INNER = ZERO + 14 * WIDTH;
  private static final int OUTER = ZERO + 15 * WIDTH;
  private static final int TO_UNIT = ZERO + 16 * WIDTH;
  private static final int SHIFT_BEND = ZERO + 17 * WIDTH;
  private static final int TWO = ZERO + 18 * WIDTH;
  private static final int UPPER = ZERO + 19 * WIDTH;
  private static final int LOWER = UPPER + UPPER_TERMS * WIDTH;
  private static final int ENERGY_FIT = LOWER + LOWER_TERMS * WIDTH;

  /**
   * The loops need more operands than AVX2 has registers, and HotSpot stores and reloads spilled
   * ones on every turn. Read from an array, each costs a load that folds into its instruction.
   */
  private final float[] table = new float[ENERGY_FIT + TERMS * WIDTH];

  private final boolean screened;
  private final boolean switchesForce;

  PairForms(PairPotential potential) {
    fill(ONE, 1);
    fill(TWO, 2);
    fill(MINUS_THREE, -3);
    fill(SIXTH, 1.0 / 6);
    fill(CUTOFF, potential.cutoffSquared());
    fill(SHIFT_FALL, -potential.shiftSlope());
    fill(SHIFT_TERM, 2 * potential.shiftSlope());
    fill(SHIFT_BEND, -3 * potential.shiftSlope() * potential.shiftSlope());
    fill(TO_UNIT, 2 / potential.cutoffSquared());
    if (potential.vdw() instanceof VdwForm.EnergySwitch form) {
      fill(SLOPE, form.slope());
      fill(LINE_START, 1 - form.offset());
      fill(TWICE_SLOPE, 2 * form.slope());
    } else if (potential.vdw() instanceof VdwForm.ForceSwitch form) {
      fill(REPULSIVE_GAIN, form.repulsiveGain());
      fill(REPULSIVE_END, -form.repulsiveGain() * form.outer() * form.outer());
      fill(ATTRACTIVE_GAIN, form.attractiveGain());
      fill(ATTRACTIVE_END, -form.attractiveGain() * form.outer());
      fill(INNER, form.inner());
      fill(OUTER, form.outer());
    }
    Screening screening = potential.screening();
    if (screening != null) {
      fit(screening, potential.cutoffSquared());
    }
    this.screened = screening != null;
    this.switchesForce = potential.vdw() instanceof VdwForm.ForceSwitch;
  }

  private void fill(int operand, double value) {
    Arrays.fill(table, operand, operand + WIDTH, (float) value);
  }

  private void fit(Screening screening, double cutoffSquared) {
    Rational force =
        Rational.fit(x -> -screening.repulsion(x * cutoffSquared), UPPER_TERMS, LOWER_TERMS);
    fillPowers(UPPER, force.numerator(), cutoffSquared);
    fillPowers(LOWER, force.denominator(), cutoffSquared);
    fillPowers(
        ENERGY_FIT, Chebyshev.fit(u -> -screening.energy((u + 1) / 2 * cutoffSquared), TERMS), 1);
  }

  /** Enters a polynomial whose variable is counted in some unit. */
  private void fillPowers(int operand, double[] coefficients, double unit) {
    for (int power = 0; power < coefficients.length; power++) {
      fill(operand + power * WIDTH, coefficients[power] / StrictMath.pow(unit, power));
    }
  }

  /** Writes the factors of the repulsion over the distance, over the r² that leads each three. */
  void forces(float[] factors, int count) {
    float[] t = table;

    int end = Lanes.bounded(Lanes.START + count * STRIDE);
    for (int at = Lanes.START; at < end; at += STRIDE) {
      FloatVector raw = fromArray(SPECIES, factors, at);
      FloatVector one = fromArray(SPECIES, t, ONE);
      FloatVector cutoff = fromArray(SPECIES, t, CUTOFF);
      FloatVector inside = fromArray(SPECIES, t, ZERO).blend(one, raw.lt(cutoff));
      FloatVector inverse2 = inside.div(raw);
      FloatVector inverse = inverse2.sqrt();
      FloatVector r2 =
          raw.reinterpretAsInts().min(cutoff.reinterpretAsInts()).reinterpretAsFloats();
      if (screened) {
        FloatVector upper =
            r2.fma(
                    fromArray(SPECIES, t, UPPER + 3 * WIDTH),
                    fromArray(SPECIES, t, UPPER + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, UPPER + WIDTH))
                .fma(r2, fromArray(SPECIES, t, UPPER));
        FloatVector lower =
            r2.fma(
                    fromArray(SPECIES, t, LOWER + 4 * WIDTH),
                    fromArray(SPECIES, t, LOWER + 3 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, LOWER + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, LOWER + WIDTH))
                .fma(r2, one);
        inverse.fma(inverse2, upper.mul(inside).div(lower)).intoArray(factors, at);
      } else {
        r2.fma(fromArray(SPECIES, t, SHIFT_BEND), inverse2.add(fromArray(SPECIES, t, SHIFT_TERM)))
            .mul(inverse)
            .intoArray(factors, at);
      }
      if (switchesForce) {
        FloatVector inverse3 = inverse2.mul(inverse);
        FloatVector inverse6 = inverse3.mul(inverse3);
        VectorMask<Float> switched = inverse3.lt(fromArray(SPECIES, t, INNER));
        FloatVector repulsive =
            inverse6.fma(
                fromArray(SPECIES, t, REPULSIVE_GAIN), fromArray(SPECIES, t, REPULSIVE_END));
        FloatVector attractive =
            inverse3.fma(
                fromArray(SPECIES, t, ATTRACTIVE_GAIN), fromArray(SPECIES, t, ATTRACTIVE_END));
        inverse6
            .blend(repulsive, switched)
            .mul(inverse6.mul(inverse2.add(inverse2)))
            .intoArray(factors, at + WIDTH);
        inverse3
            .blend(attractive, switched)
            .mul(inverse3.mul(inverse2))
            .intoArray(factors, at + 2 * WIDTH);
      } else {
        // s is 1 - y: it rises from 0 at the switching distance to 1 at the cutoff.
        FloatVector line = r2.fma(fromArray(SPECIES, t, SLOPE), fromArray(SPECIES, t, LINE_START));
        FloatVector s = line.reinterpretAsInts().max(0).reinterpretAsFloats();
        FloatVector s2 = s.mul(s);
        FloatVector switched =
            s.fma(fromArray(SPECIES, t, TWO), fromArray(SPECIES, t, MINUS_THREE)).fma(s2, one);
        FloatVector plain = switched.mul(inverse2);
        FloatVector attractive = s.sub(s2).fma(fromArray(SPECIES, t, TWICE_SLOPE), plain);
        FloatVector inverse6 = inverse2.mul(inverse2).mul(inverse2);
        attractive.add(plain).mul(inverse6.mul(inverse6)).intoArray(factors, at + WIDTH);
        attractive.mul(inverse6).intoArray(factors, at + 2 * WIDTH);
      }
    }
  }

  /** Writes the factors of the energy, which few steps want. */
  void energies(float[] squares, float[] factors, int count) {
    float[] t = table;
    for (int i = 0; i < count; i++) {
      int at = Lanes.bounded(Lanes.START + i * STRIDE);
      FloatVector raw = fromArray(SPECIES, squares, at);
      FloatVector one = fromArray(SPECIES, t, ONE);
      FloatVector inside =
          fromArray(SPECIES, t, ZERO).blend(one, raw.lt(fromArray(SPECIES, t, CUTOFF)));
      FloatVector inverse2 = inside.div(raw);
      FloatVector inverse = inverse2.sqrt();
      FloatVector r2 = raw.mul(inside);
      FloatVector sixth = inside.mul(fromArray(SPECIES, t, SIXTH));
      FloatVector inverse3 = inverse2.mul(inverse);
      FloatVector inverse6 = inverse3.mul(inverse3);
      if (screened) {
        FloatVector u = r2.mul(fromArray(SPECIES, t, TO_UNIT)).sub(one);
        fromArray(SPECIES, t, ENERGY_FIT + 11 * WIDTH)
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 10 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 9 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 8 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 7 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 6 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 5 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 4 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 3 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + 2 * WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT + WIDTH))
            .fma(u, fromArray(SPECIES, t, ENERGY_FIT))
            .fma(inside, inverse)
            .intoArray(factors, at);
      } else {
        FloatVector shift = r2.fma(fromArray(SPECIES, t, SHIFT_FALL), one);
        shift.mul(shift).mul(inverse).intoArray(factors, at);
      }
      if (switchesForce) {
        FloatVector inner = fromArray(SPECIES, t, INNER);
        FloatVector outer = fromArray(SPECIES, t, OUTER);
        VectorMask<Float> switched = inverse3.lt(inner);
        FloatVector offset = inner.mul(outer);
        FloatVector gap6 = inverse6.sub(outer.mul(outer));
        FloatVector gap3 = inverse3.sub(outer);
        inverse6
            .mul(inverse6)
            .sub(offset.mul(offset))
            .blend(gap6.mul(gap6).mul(fromArray(SPECIES, t, REPULSIVE_GAIN)), switched)
            .mul(sixth)
            .intoArray(factors, at + WIDTH);
        inverse6
            .sub(offset)
            .blend(gap3.mul(gap3).mul(fromArray(SPECIES, t, ATTRACTIVE_GAIN)), switched)
            .mul(sixth)
            .intoArray(factors, at + 2 * WIDTH);
      } else {
        FloatVector line = r2.fma(fromArray(SPECIES, t, SLOPE), fromArray(SPECIES, t, LINE_START));
        FloatVector s = line.reinterpretAsInts().max(0).reinterpretAsFloats();
        FloatVector switched = s.add(s).add(fromArray(SPECIES, t, MINUS_THREE)).fma(s.mul(s), one);
        FloatVector attractive = switched.mul(sixth).mul(inverse6);
        attractive.mul(inverse6).intoArray(factors, at + WIDTH);
        attractive.intoArray(factors, at + 2 * WIDTH);
      }
    }
  }
}
