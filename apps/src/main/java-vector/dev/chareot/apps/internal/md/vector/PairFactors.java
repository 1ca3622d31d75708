package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.START;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.ASHR;

import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.nonbonded.VdwSwitching;
import dev.chareot.apps.internal.md.pme.EwaldErfTable;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * The formulas of {@link PairPotential} in vector form, as three factors that depend on r² alone:
 * one for the product of charges, and one each for {@code a} and {@code -b} of {@link
 * VdwSwitching}, times {@link #coefficientScale}. All three are exactly zero past the cutoff.
 *
 * <p>Multiplications and divisions limit the speed, so the formulas have as few as they can. The
 * energy switch is written in y, which is the cutoff's square less r², but at most the switch's
 * width w. It is then {@code 2 y² (1.5 w - y) / w³}, whose constant goes into the coefficients.
 *
 * <p>Each loop is one long method, because a vector that crosses a call which is not inlined gets
 * boxed. For the same reason each branch stores its own result. Minima are taken on a float's bits,
 * which needs one instruction where Java's rules for NaN need six.
 */
final class PairFactors {
  // The Ewald erf term's force and energy are each fitted by a ratio of polynomials with this many
  // terms, accurate to about 1e-6 and 1e-8 of their largest values.
  static final RationalFit.Terms FORCE_TERMS = new RationalFit.Terms(4, 5);
  static final RationalFit.Terms ENERGY_TERMS = new RationalFit.Terms(8, 4);

  private static final int SIGN_BIT = Integer.SIZE - 1;

  // Offsets into the table of operands. Each operand is a vector with the same value in every lane.
  private static final int ONE = START;
  private static final int CUTOFF = ONE + WIDTH;
  private static final int SWITCH_WIDTH = ONE + 2 * WIDTH;
  private static final int SWITCH_ROOT = ONE + 3 * WIDTH;
  private static final int SIXTH = ONE + 4 * WIDTH;
  private static final int SHIFT_FALL = ONE + 5 * WIDTH;
  private static final int SHIFT_TERM = ONE + 6 * WIDTH;
  private static final int SHIFT_BEND = ONE + 7 * WIDTH;
  private static final int REPULSIVE_GAIN = ONE + 8 * WIDTH;
  private static final int REPULSIVE_END = ONE + 9 * WIDTH;
  private static final int ATTRACTIVE_GAIN = ONE + 10 * WIDTH;
  private static final int ATTRACTIVE_END = ONE + 11 * WIDTH;
  private static final int INNER = ONE + 12 * WIDTH;
  private static final int OUTER = ONE + 13 * WIDTH;
  private static final int NUMERATOR = ONE + 14 * WIDTH;
  private static final int DENOMINATOR = NUMERATOR + FORCE_TERMS.numerator() * WIDTH;
  private static final int ENERGY_NUMERATOR = DENOMINATOR + FORCE_TERMS.denominator() * WIDTH;
  private static final int ENERGY_DENOMINATOR = ENERGY_NUMERATOR + ENERGY_TERMS.numerator() * WIDTH;

  /** What the Lennard-Jones coefficients must be multiplied by. */
  final double coefficientScale;

  /**
   * The table of operands. The loops need more than AVX2 has registers, and HotSpot stores and
   * reloads spilled ones in every iteration. Read from an array, each costs one load, which folds
   * into its instruction.
   */
  private final float[] table = new float[ENERGY_DENOMINATOR + ENERGY_TERMS.denominator() * WIDTH];

  private final boolean ewald;
  private final boolean switchesForce;

  PairFactors(PairPotential potential) {
    double cutoffSquared = potential.cutoffSquared();
    fill(ONE, 1);
    fill(SIXTH, 1.0 / 6);
    fill(CUTOFF, cutoffSquared);
    fill(SHIFT_FALL, -potential.shiftSlope());
    fill(SHIFT_TERM, 2 * potential.shiftSlope());
    fill(SHIFT_BEND, -3 * potential.shiftSlope() * potential.shiftSlope());
    double scale = 6;
    if (potential.vdw() instanceof VdwSwitching.EnergySwitch form) {
      // A switch truncates if it is too narrow for any float to fall inside it.
      double narrowest = Math.ulp((float) cutoffSquared) / 2;
      float width = (float) (form.slope() == 0 ? narrowest : Math.max(narrowest, 1 / form.slope()));
      fill(SWITCH_WIDTH, width);
      fill(SWITCH_ROOT, 1.5 * width);
      scale = 12.0 / width / width / width;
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
      fit(NUMERATOR, FORCE_TERMS, erfTable::repulsion, cutoffSquared);
      fit(ENERGY_NUMERATOR, ENERGY_TERMS, erfTable::energy, cutoffSquared);
    }
    this.coefficientScale = scale;
    this.ewald = erfTable != null;
    this.switchesForce = potential.vdw() instanceof VdwSwitching.ForceSwitch;
  }

  private void fill(int operand, double value) {
    Arrays.fill(table, operand, operand + WIDTH, (float) value);
  }

  /** Stores the fit of minus a function of r²: its numerator, and then its monic denominator. */
  private void fit(
      int operand, RationalFit.Terms terms, DoubleUnaryOperator function, double cutoffSquared) {
    RationalFit fit =
        RationalFit.fit(x -> -function.applyAsDouble(x * cutoffSquared), terms)
            .monicOver(cutoffSquared);
    for (int power = 0; power < terms.numerator(); power++) {
      fill(operand + power * WIDTH, fit.numerator()[power]);
    }
    for (int power = 0; power < terms.denominator(); power++) {
      fill(operand + (terms.numerator() + power) * WIDTH, fit.denominator()[power]);
    }
  }

  /**
   * Replaces the r² in the first of each three vectors with the three factors of force over
   * distance.
   */
  void forces(float[] factors, int count) {
    float[] t = table;
    int end = SimdLayout.bounded(START + count * STRIDE);
    for (int at = START; at < end; at += STRIDE) {
      FloatVector raw = fromArray(SPECIES, factors, at);
      FloatVector cutoff = fromArray(SPECIES, t, CUTOFF);
      IntVector inside = raw.sub(cutoff).reinterpretAsInts().lanewise(ASHR, SIGN_BIT);
      FloatVector r2 =
          raw.reinterpretAsInts().min(cutoff.reinterpretAsInts()).reinterpretAsFloats();
      FloatVector r = r2.sqrt();
      FloatVector inverse2 = fromArray(SPECIES, t, ONE).div(r2);
      FloatVector inverse4 = inverse2.mul(inverse2);
      FloatVector inverse6 = inverse4.mul(inverse2);
      if (ewald) {
        FloatVector numerator =
            r2.fma(
                    fromArray(SPECIES, t, NUMERATOR + 3 * WIDTH),
                    fromArray(SPECIES, t, NUMERATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, NUMERATOR + WIDTH))
                .fma(r2, fromArray(SPECIES, t, NUMERATOR));
        FloatVector denominator =
            r2.add(fromArray(SPECIES, t, DENOMINATOR + 3 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, DENOMINATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, DENOMINATOR + WIDTH))
                .fma(r2, fromArray(SPECIES, t, DENOMINATOR));
        r.fma(inverse4, numerator.div(denominator))
            .reinterpretAsInts()
            .and(inside)
            .reinterpretAsFloats()
            .intoArray(factors, at);
      } else {
        inverse2
            .add(fromArray(SPECIES, t, SHIFT_TERM))
            .fma(inverse2, fromArray(SPECIES, t, SHIFT_BEND))
            .mul(r.reinterpretAsInts().and(inside).reinterpretAsFloats())
            .intoArray(factors, at);
      }
      if (switchesForce) {
        FloatVector inverse3 = inverse4.mul(r);
        FloatVector common = inverse2.reinterpretAsInts().and(inside).reinterpretAsFloats();
        VectorMask<Float> switched = inverse3.lt(fromArray(SPECIES, t, INNER));
        FloatVector repulsive =
            inverse6.fma(
                fromArray(SPECIES, t, REPULSIVE_GAIN), fromArray(SPECIES, t, REPULSIVE_END));
        FloatVector attractive =
            inverse3.fma(
                fromArray(SPECIES, t, ATTRACTIVE_GAIN), fromArray(SPECIES, t, ATTRACTIVE_END));
        inverse6
            .blend(repulsive, switched)
            .mul(inverse6.mul(common.add(common)))
            .intoArray(factors, at + WIDTH);
        inverse3
            .blend(attractive, switched)
            .mul(inverse3.mul(common))
            .intoArray(factors, at + 2 * WIDTH);
      } else {
        FloatVector width = fromArray(SPECIES, t, SWITCH_WIDTH);
        FloatVector y =
            cutoff.sub(r2).reinterpretAsInts().min(width.reinterpretAsInts()).reinterpretAsFloats();
        FloatVector plain = fromArray(SPECIES, t, SWITCH_ROOT).sub(y).mul(y).mul(inverse2);
        FloatVector attractive = plain.add(width.sub(y));
        FloatVector common = y.mul(inverse6);
        attractive.add(plain).mul(inverse6).mul(common).intoArray(factors, at + WIDTH);
        attractive.mul(common).intoArray(factors, at + 2 * WIDTH);
      }
    }
  }

  /** Writes the three factors of the energy, which only a few steps need. */
  void energies(float[] squares, float[] factors, int count) {
    float[] t = table;
    int end = SimdLayout.bounded(START + count * STRIDE);
    for (int at = START; at < end; at += STRIDE) {
      FloatVector raw = fromArray(SPECIES, squares, at);
      FloatVector cutoff = fromArray(SPECIES, t, CUTOFF);
      IntVector inside = raw.sub(cutoff).reinterpretAsInts().lanewise(ASHR, SIGN_BIT);
      FloatVector r2 =
          raw.reinterpretAsInts().min(cutoff.reinterpretAsInts()).reinterpretAsFloats();
      FloatVector one = fromArray(SPECIES, t, ONE);
      FloatVector r = r2.sqrt();
      FloatVector inverse2 = one.div(r2);
      FloatVector inverse6 = inverse2.mul(inverse2).mul(inverse2);
      if (ewald) {
        FloatVector numerator =
            r2.fma(
                    fromArray(SPECIES, t, ENERGY_NUMERATOR + 7 * WIDTH),
                    fromArray(SPECIES, t, ENERGY_NUMERATOR + 6 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + 5 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + 4 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + 3 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR + WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_NUMERATOR));
        FloatVector denominator =
            r2.add(fromArray(SPECIES, t, ENERGY_DENOMINATOR + 2 * WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_DENOMINATOR + WIDTH))
                .fma(r2, fromArray(SPECIES, t, ENERGY_DENOMINATOR));
        r.fma(inverse2, numerator.div(denominator))
            .reinterpretAsInts()
            .and(inside)
            .reinterpretAsFloats()
            .intoArray(factors, at);
      } else {
        FloatVector shift = r2.fma(fromArray(SPECIES, t, SHIFT_FALL), one);
        shift
            .mul(shift)
            .mul(r.reinterpretAsInts().and(inside).reinterpretAsFloats())
            .mul(inverse2)
            .intoArray(factors, at);
      }
      if (switchesForce) {
        FloatVector sixth =
            fromArray(SPECIES, t, SIXTH).reinterpretAsInts().and(inside).reinterpretAsFloats();
        FloatVector inverse3 = inverse2.mul(inverse2).mul(r);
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
        IntVector width = fromArray(SPECIES, t, SWITCH_WIDTH).reinterpretAsInts();
        FloatVector y = cutoff.sub(r2).reinterpretAsInts().min(width).reinterpretAsFloats();
        FloatVector rest = fromArray(SPECIES, t, SWITCH_ROOT).sub(y);
        FloatVector attractive = y.mul(y).mul(rest.mul(fromArray(SPECIES, t, SIXTH))).mul(inverse6);
        attractive.mul(inverse6).intoArray(factors, at + WIDTH);
        attractive.intoArray(factors, at + 2 * WIDTH);
      }
    }
  }
}
