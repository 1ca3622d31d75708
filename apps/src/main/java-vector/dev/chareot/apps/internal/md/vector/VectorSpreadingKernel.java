package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.pme.GridBox;
import dev.chareot.apps.internal.md.pme.SplineWeights;
import dev.chareot.apps.internal.md.pme.SpreadingKernel;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/**
 * Spreads and interpolates a whole row of an atom's grid points with one vector. The vector is
 * longer than the row, so its other lanes get weights of zero. Only the default spline order, 4, is
 * supported.
 */
public final class VectorSpreadingKernel implements SpreadingKernel {
  static final int ORDER = 4;

  /**
   * A vector loaded from index {@code WIDTH - n} has ones in its first n lanes, and zeros in the
   * rest.
   */
  private static final float[] EDGE = new float[2 * WIDTH];

  /**
   * The coefficients of the four cubic B-splines side by side, from the highest power down, and
   * then those of their derivatives.
   */
  private static final float[][] CUBICS = {
    {-1f / 6, 0.5f, -0.5f, 1f / 6},
    {0.5f, -1, 0.5f, 0},
    {-0.5f, 0, 0.5f, 0},
    {1f / 6, 2f / 3, 1f / 6, 0},
    {-0.5f, 1.5f, -1.5f, 0.5f},
    {1, -2, 1, 0},
    {-0.5f, 0, 0.5f, 0}
  };

  /** The rows of {@link #CUBICS}, each padded to a vector. */
  private static final float[] POWERS = new float[CUBICS.length * WIDTH];

  static {
    Arrays.fill(EDGE, 0, WIDTH, 1);
    for (int power = 0; power < CUBICS.length; power++) {
      System.arraycopy(CUBICS[power], 0, POWERS, power * WIDTH, ORDER);
    }
  }

  @Override
  public int padding() {
    return WIDTH;
  }

  /** Goes down a vector's width of columns at a time, since rows are only a few vectors long. */
  @Override
  public void transfer(
      float[] source,
      int from,
      int sourceStride,
      float[] target,
      int to,
      int targetStride,
      int rows,
      int columns,
      boolean adding) {
    for (int column = 0; column < columns; column += WIDTH) {
      FloatVector inside = fromArray(SPECIES, EDGE, Math.max(0, WIDTH - (columns - column)));
      FloatVector kept =
          inside.fma(broadcast(SPECIES, adding ? 0 : -1), fromArray(SPECIES, EDGE, 0));
      int i = from + column;
      int j = to + column;
      for (int row = 0; row < rows; row++) {
        fromArray(SPECIES, source, i)
            .fma(inside, fromArray(SPECIES, target, j).mul(kept))
            .intoArray(target, j);
        i = SimdLayout.bounded(i + sourceStride);
        j = SimdLayout.bounded(j + targetStride);
      }
    }
  }

  /**
   * Each vector store runs over into the next four weights, which the next iteration overwrites.
   */
  @Override
  public void computeWeights(SplineWeights atoms) {
    float[] fractions = atoms.fractions();
    float[] weights = atoms.weights();
    float[] slopes = atoms.slopes();
    for (int i = 0; i < fractions.length; i++) {
      int at = SimdLayout.bounded(ORDER * i);
      FloatVector past = broadcast(SPECIES, fractions[i]);
      past.fma(fromArray(SPECIES, POWERS, 0), fromArray(SPECIES, POWERS, WIDTH))
          .fma(past, fromArray(SPECIES, POWERS, 2 * WIDTH))
          .fma(past, fromArray(SPECIES, POWERS, 3 * WIDTH))
          .intoArray(weights, at);
      past.fma(fromArray(SPECIES, POWERS, 4 * WIDTH), fromArray(SPECIES, POWERS, 5 * WIDTH))
          .fma(past, fromArray(SPECIES, POWERS, 6 * WIDTH))
          .intoArray(slopes, at);
    }
  }

  @Override
  public void spread(SplineWeights atoms, GridBox box, float[][] planes) {
    // Consecutive atoms touch the same points, and a load that overlaps a recent store must wait
    // for it, so atoms are visited with a stride.
    int ways = Math.min(WIDTH, atoms.count());
    for (int first = 0; first < ways; first++) {
      for (int atom = first; atom < atoms.count(); atom += ways) {
        spreadOne(atoms, atom, box, planes);
      }
    }
  }

  private static void spreadOne(SplineWeights atoms, int atom, GridBox box, float[][] planes) {
    float[] weights = atoms.weights();
    int at = 3 * ORDER * atom;
    int firstPlane = atoms.firstPlane(atom, box);
    int row0 = atoms.firstPoint(atom, box);
    int row1 = row0 + box.sizeA();
    int row2 = row1 + box.sizeA();
    int row3 = row2 + box.sizeA();
    FloatVector alongA =
        fromArray(SPECIES, weights, at)
            .mul(fromArray(SPECIES, EDGE, WIDTH - ORDER))
            .mul(broadcast(SPECIES, atoms.charges()[atom]));
    FloatVector share0 = alongA.mul(broadcast(SPECIES, weights[at + ORDER]));
    FloatVector share1 = alongA.mul(broadcast(SPECIES, weights[at + ORDER + 1]));
    FloatVector share2 = alongA.mul(broadcast(SPECIES, weights[at + ORDER + 2]));
    FloatVector share3 = alongA.mul(broadcast(SPECIES, weights[at + ORDER + 3]));
    for (int c = 0; c < atoms.order(); c++) {
      float[] plane = planes[firstPlane + c];
      FloatVector weight = broadcast(SPECIES, weights[at + 2 * ORDER + c]);
      // In a narrow box one row's vector overlaps the next row's, whose load would wait for its
      // store. So all are loaded first, and each store then overwrites the stale lanes of the one
      // before.
      FloatVector sum0 = share0.fma(weight, fromArray(SPECIES, plane, row0));
      FloatVector sum1 = share1.fma(weight, fromArray(SPECIES, plane, row1));
      FloatVector sum2 = share2.fma(weight, fromArray(SPECIES, plane, row2));
      FloatVector sum3 = share3.fma(weight, fromArray(SPECIES, plane, row3));
      sum0.intoArray(plane, row0);
      sum1.intoArray(plane, row1);
      sum2.intoArray(plane, row2);
      sum3.intoArray(plane, row3);
    }
  }

  @Override
  public void interpolate(SplineWeights atoms, GridBox box, float[][] planes, float[] gradients) {
    float[] sums = new float[STRIDE];
    for (int atom = 0; atom < atoms.count(); atom++) {
      sumRows(atoms, atom, box, planes, sums);
      gradients[3 * atom] = SimdLayout.sumOfFour(sums, 0);
      gradients[3 * atom + 1] = SimdLayout.sumOfFour(sums, WIDTH);
      gradients[3 * atom + 2] = SimdLayout.sumOfFour(sums, 2 * WIDTH);
    }
  }

  /**
   * Sums the potential over an atom's grid rows three times, with the spline's derivative along a,
   * b and c in turn.
   */
  private static void sumRows(
      SplineWeights atoms, int atom, GridBox box, float[][] planes, float[] sums) {
    float[] weights = atoms.weights();
    float[] slopes = atoms.slopes();
    int at = 3 * ORDER * atom + ORDER;
    int firstPlane = atoms.firstPlane(atom, box);
    int row = atoms.firstPoint(atom, box);
    FloatVector plain = FloatVector.zero(SPECIES);
    FloatVector alongB = plain;
    FloatVector alongC = plain;

    for (int c = 0; c < ORDER; c++) {
      float[] plane = planes[firstPlane + c];
      FloatVector values0 = fromArray(SPECIES, plane, row);
      FloatVector values1 = fromArray(SPECIES, plane, row + box.sizeA());
      FloatVector values2 = fromArray(SPECIES, plane, row + 2 * box.sizeA());
      FloatVector values3 = fromArray(SPECIES, plane, row + 3 * box.sizeA());
      FloatVector weighted =
          values0.fma(
              broadcast(SPECIES, weights[at]),
              values1.fma(
                  broadcast(SPECIES, weights[at + 1]),
                  values2.fma(
                      broadcast(SPECIES, weights[at + 2]),
                      values3.mul(broadcast(SPECIES, weights[at + 3])))));
      FloatVector sloped =
          values0.fma(
              broadcast(SPECIES, slopes[at]),
              values1.fma(
                  broadcast(SPECIES, slopes[at + 1]),
                  values2.fma(
                      broadcast(SPECIES, slopes[at + 2]),
                      values3.mul(broadcast(SPECIES, slopes[at + 3])))));
      FloatVector weight = broadcast(SPECIES, weights[at + ORDER + c]);
      plain = weighted.fma(weight, plain);
      alongB = sloped.fma(weight, alongB);
      alongC = weighted.fma(broadcast(SPECIES, slopes[at + ORDER + c]), alongC);
    }
    FloatVector alongA = fromArray(SPECIES, weights, at - ORDER);
    plain.mul(fromArray(SPECIES, slopes, at - ORDER)).intoArray(sums, 0);
    alongB.mul(alongA).intoArray(sums, WIDTH);
    alongC.mul(alongA).intoArray(sums, 2 * WIDTH);
  }
}
