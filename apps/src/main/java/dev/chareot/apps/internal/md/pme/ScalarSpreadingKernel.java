package dev.chareot.apps.internal.md.pme;

/** Spreads charges and interpolates forces one grid point at a time, for any spline order. */
final class ScalarSpreadingKernel implements SpreadingKernel {
  @Override
  public int padding() {
    return 0;
  }

  @Override
  public void spread(SplineWeights atoms, GridBox box, float[][] planes) {
    for (int atom = 0; atom < atoms.count(); atom++) {
      spreadOne(atoms, atom, box, planes);
    }
  }

  private static void spreadOne(SplineWeights atoms, int atom, GridBox box, float[][] planes) {
    int order = atoms.order();
    float[] weights = atoms.weights();
    int at = 3 * order * atom;
    for (int c = 0; c < order; c++) {
      float[] plane = planes[atoms.firstPlane(atom, box) + c];
      float onPlane = atoms.charges()[atom] * weights[at + 2 * order + c];
      for (int b = 0, row = atoms.firstPoint(atom, box); b < order; b++, row += box.sizeA()) {
        float onRow = onPlane * weights[at + order + b];
        for (int a = 0; a < order; a++) {
          plane[row + a] += onRow * weights[at + a];
        }
      }
    }
  }

  @Override
  public void interpolate(SplineWeights atoms, GridBox box, float[][] planes, float[] gradients) {
    for (int atom = 0; atom < atoms.count(); atom++) {
      interpolateOne(atoms, atom, box, planes, gradients);
    }
  }

  private static void interpolateOne(
      SplineWeights atoms, int atom, GridBox box, float[][] planes, float[] gradients) {
    int order = atoms.order();
    float[] weights = atoms.weights();
    float[] slopes = atoms.slopes();
    int at = 3 * order * atom;
    float alongA = 0;
    float alongB = 0;
    float alongC = 0;
    for (int c = 0; c < order; c++) {
      float[] plane = planes[atoms.firstPlane(atom, box) + c];
      for (int b = 0, row = atoms.firstPoint(atom, box); b < order; b++, row += box.sizeA()) {
        float value = 0;
        float slope = 0;
        for (int a = 0; a < order; a++) {
          value += plane[row + a] * weights[at + a];
          slope += plane[row + a] * slopes[at + a];
        }
        alongA += slope * weights[at + order + b] * weights[at + 2 * order + c];
        alongB += value * slopes[at + order + b] * weights[at + 2 * order + c];
        alongC += value * weights[at + order + b] * slopes[at + 2 * order + c];
      }
    }
    gradients[3 * atom] = alongA;
    gradients[3 * atom + 1] = alongB;
    gradients[3 * atom + 2] = alongC;
  }
}
