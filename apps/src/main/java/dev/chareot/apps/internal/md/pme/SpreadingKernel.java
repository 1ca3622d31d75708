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

  /**
   * Adds a rectangle of values to one in another array or, unless {@code adding}, copies it there.
   * Each rectangle starts at an index, and has its rows a stride apart.
   */
  default void transfer(
      float[] source,
      int from,
      int sourceStride,
      float[] target,
      int to,
      int targetStride,
      int rows,
      int columns,
      boolean adding) {
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int at = to + row * targetStride + column;
        target[at] = source[from + row * sourceStride + column] + (adding ? target[at] : 0);
      }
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
