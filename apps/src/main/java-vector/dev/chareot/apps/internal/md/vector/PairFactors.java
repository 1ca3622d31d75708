package dev.chareot.apps.internal.md.vector;

import java.util.function.DoubleUnaryOperator;
import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.nonbonded.VdwSwitching;
import dev.chareot.apps.internal.md.pme.EwaldErfTable;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * The formulas of {@link PairPotential} in vector form, as three factors that depend on r² alone:
 * one for the product of charges, one for {@code 6a} and one for {@code -6b} of {@link
 * VdwSwitching}. All three are exactly zero past the cutoff.
 *
 * <p>Each loop is one long method, because a vector that crosses a call which is not inlined gets
 * boxed. For the same reason each branch stores its own result. Minima and maxima are taken on a
 * float's bits, which needs one instruction where Java's rules for NaN need six.
 */
final class PairFactors {
  // The Ewald erf term's force and energy are each fitted by a ratio of polynomials with this many
  // terms, accurate to about 1e-6 and 1e-7 of their largest values.
  static final RationalFit.Terms FORCE_TERMS = new RationalFit.Terms(4, 5);
  static final RationalFit.Terms ENERGY_TERMS = new RationalFit.Terms(6, 4);

  // Offsets into the table of operands. Each operand is a vector with the same value in every lane.
  private static final int ZERO = SimdLayout.START;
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
  private static final int SHIFT_BEND = ZERO + 16 * WIDTH;
  private static final int TWO = ZERO + 17 * WIDTH;
  private static final int NUMERATOR = ZERO + 18 * WIDTH;
  private static final int DENOMINATOR = NUMERATOR + FORCE_TERMS.numerator() * WIDTH;
  private static final int ENERGY_NUMERATOR = DENOMINATOR + FORCE_TERMS.denominator() * WIDTH;
  private static final int ENERGY_DENOMINATOR = ENERGY_NUMERATOR + ENERGY_TERMS.numerator() * WIDTH;

  /**
   * The table of operands. The loops need more than AVX2 has registers, and HotSpot stores and
   * reloads spilled ones in every iteration. Read from an array, each costs one load, which folds
   * into its instruction.
   */
  private final float[] table = new float[ENERGY_DENOMINATOR + ENERGY_TERMS.denominator() * WIDTH];

  private final boolean ewald;
  private final boolean switchesForce;

  PairFactors(PairPotential potential) {
    fill(ONE, 1);
    fill(TWO, 2);
    fill(MINUS_THREE, -3);
    fill(SIXTH, 1.0 / 6);
    fill(CUTOFF, potential.cutoffSquared());
    fill(SHIFT_FALL, -potential.shiftSlope());
    fill(SHIFT_TERM, 2 * potential.shiftSlope());
    fill(SHIFT_BEND, -3 * potential.shiftSlope() * potential.shiftSlope());
    if (potential.vdw() instanceof VdwSwitching.EnergySwitch form) {
      fill(SLOPE, form.slope());
      fill(LINE_START, 1 - form.offset());
      fill(TWICE_SLOPE, 2 * form.slope());
    } else if (potential.vdw() instanceof VdwSwitching.ForceSwitch form) {
      fill(REPULSIVE_GAIN, form.repulsiveGain());
      fill(REPULSIVE_END, -form.repulsiveGain() * form.outer() * form.outer());
      fill(ATTRACTIVE_GAIN, form.attractiveGain());
      fill(ATTRACTIVE_END, -form.attractiveGain() * form.outer());
      fill(INNER, form.inner());
      fill(OUTER, form.outer());
    }
    EwaldErfTable erfTable = potential.erfTable();
    if (erfTable != null) {
      fit(NUMERATOR, FORCE_TERMS, erfTable::repulsion, potential.cutoffSquared());
      fit(ENERGY_NUMERATOR, ENERGY_TERMS, erfTable::energy, potential.cutoffSquared());
    }
    this.ewald = erfTable != null;
    this.switchesForce = potential.vdw() instanceof VdwSwitching.ForceSwitch;
  }

  private void fill(int operand, double value) {
    Arrays.fill(table, operand, operand + WIDTH, (float) value);
  }

  /** Stores the fit of minus a function of r²: its numerator, and then its denominator. */
  private void fit(int operand, RationalFit.Terms terms, DoubleUnaryOperator function, double cutoffSquared) {
    RationalFit fit =
        RationalFit.fit(
            x -> -function.applyAsDouble(x * cutoffSquared), terms);
    fillPowers(operand, fit.numerator(), cutoffSquared);
    fillPowers(operand + terms.numerator() * WIDTH, fit.denominator(), cutoffSquared);
  }


  /**
   * Stores a polynomial's coefficients in the table, rescaled from a variable that is measured in
   * {@code unit}.
   */
  private void fillPowers(int operand, double[] coefficients, double unit) {
    for (int power = 0; power < coefficients.length; power++) {
      fill(operand + power * WIDTH, coefficients[power] / StrictMath.pow(unit, power));
    }
  }

  /**
   * Replaces the r² in the first of each three vectors with the three factors of force over
   * distance.
   */
  void forces(float[] factors, int count) {
    float[] t = table;

    int end = SimdLayout.bounded(SimdLayout.START + count * STRIDE);
    for (int at = SimdLayout.START; at < end; at += STRIDE) {
      FloatVector raw = fromArray(SPECIES, factors, at);
      FloatVector one = fromArray(SPECIES, t, ONE);
      FloatVector cutoff = fromArray(SPECIES, t, CUTOFF);
      FloatVector inside = fromArray(SPECIES, t, ZERO).blend(one, raw.lt(cutoff));
      FloatVector inverse2 = inside.div(raw);
      FloatVector inverse = inverse2.sqrt();
      FloatVector r2 =
          raw.reinterpretAsInts().min(cutoff.reinterpretAsInts()).reinterpretAsFloats();
      if (ewald) {
        FloatVector numerator =
            r2.fma(
                    fromArray(SPECIES, t, NUMERATOR + 3 * WIDTH),
                    fromArray(SPECIES, t, NUMERATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, NUMERATOR + WIDTH))
                .fma(r2, fromArray(SPECIES, t, NUMERATOR));
        FloatVector denominator =
            r2.fma(
                    fromArray(SPECIES, t, DENOMINATOR + 4 * WIDTH),
                    fromArray(SPECIES, t, DENOMINATOR + 3 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, DENOMINATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, DENOMINATOR + WIDTH))
                .fma(r2, one);
        inverse.fma(inverse2, numerator.mul(inside).div(denominator)).intoArray(factors, at);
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

  /** Writes the three factors of the energy, which only a few steps need. */
  void energies(float[] squares, float[] factors, int count) {
    float[] t = table;
    for (int i = 0; i < count; i++) {
      int at = SimdLayout.bounded(SimdLayout.START + i * STRIDE);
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
      if (ewald) {
        FloatVector numerator =
            r2.fma(
                    fromArray(SPECIES, t, ENERGY_NUMERATOR + 5 * WIDTH),
                    fromArray(SPECIES, t, ENERGY_NUMERATOR + 4 * WIDTH))
.fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + 3 * WIDTH))
.fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR));
        FloatVector denominator =
            r2.fma(
                    fromArray(SPECIES, t, ENERGY_DENOMINATOR + 3 * WIDTH),
                    fromArray(SPECIES, t, ENERGY_DENOMINATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_DENOMINATOR + WIDTH))
                .fma(r2, one);
        numerator.div(denominator).fma(inside, inverse).intoArray(factors, at);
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
