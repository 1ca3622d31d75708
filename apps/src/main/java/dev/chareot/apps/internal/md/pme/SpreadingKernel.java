package dev.chareot.apps.internal.md.pme;

/**
 * The inner loops that spread charges on the grid and interpolate forces from it. They have no
 * state, so every thread shares one instance.
 */
public interface SpreadingKernel {
  /**
   * The number of floats of padding that a plane needs after its last point, because vector loads
   * and stores run past it.
   */
  int padding();

  /** Adds {@code length} consecutive values of one array to those of another. */
  default void add(float[] source, int from, float[] target, int to, int length) {
    for (int i = 0; i < length; i++) {
      target[to + i] += source[from + i];
    }
  }

  /**
   * Computes the atoms' spline weights and their derivatives from their fractional grid
   * coordinates.
   */
  default void computeWeights(SplineWeights atoms) {
    for (int i = 0; i < atoms.fractions().length; i++) {
      BSplines.computeWeights(
          atoms.order(), atoms.fractions()[i], atoms.weights(), atoms.slopes(), i * atoms.order());
    }
  }

  /** Adds the atoms' charges to a box's planes. */
  void spread(SplineWeights atoms, GridBox box, float[][] planes);

  /** Writes, for each atom, the potential's gradient by its grid coordinates. */
  void interpolate(SplineWeights atoms, GridBox box, float[][] planes, float[] gradients);
}
