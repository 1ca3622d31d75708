package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * The B-spline weights with which a patch's atoms are spread on the PME grid.
 *
 * @param corners for each atom, its first grid point along a, b and c
 * @param fractions how far it is past a grid point along each, from 0 to 1
 * @param weights for each atom, {@code order} weights along a, then along b, then along c
 * @param slopes the weights' derivatives by the grid coordinate
 */
public record SplineWeights(
    int count,
    int order,
    float[] charges,
    int[] corners,
    float[] fractions,
    float[] weights,
    float[] slopes) {

  static SplineWeights of(PmeGrid pmeGrid, int[] ids) {
    float[] charges = new float[ids.length];
    for (int atom = 0; atom < ids.length; atom++) {
      charges[atom] = (float) pmeGrid.charge()[ids[atom]];
    }
    int length = 3 * pmeGrid.order() * ids.length + pmeGrid.kernel().spreading().padding();
    return new SplineWeights(
        ids.length,
        pmeGrid.order(),
        charges,
        new int[3 * ids.length],
        new float[3 * ids.length],
        new float[length],
        new float[length]);
  }

  /**
   * Finds the atoms' grid coordinates from new positions, and returns the smallest box that holds
   * all their grid points.
   */
  GridBox place(double[] positions, CellLattice lattice, int[] points) {
    int[] first = new int[3];
    int[] size = new int[3];
    for (int axis = 0; axis < 3 && count > 0; axis++) {
      placeAlong(axis, positions, lattice, points[axis], first, size);
    }
    return new GridBox(first[0], first[1], first[2], size[0], size[1], size[2]);
  }

  private void placeAlong(
      int axis, double[] positions, CellLattice lattice, int points, int[] first, int[] size) {
    double[] across = VectorMath.scaled(lattice.reciprocal(axis), points);
    double start = 0.5 * points - VectorMath.dot(across, lattice.cell().origin());
    int lowest = Integer.MAX_VALUE;
    int highest = Integer.MIN_VALUE;
    double perX = across[0];
    double perY = across[1];
    double perZ = across[2];
    for (int x = 0; x < 3 * count; x += 3) {
      double coordinate =
          start + perX * positions[x] + (perY * positions[x + 1] + perZ * positions[x + 2]);
      double floor = Math.floor(coordinate);
      int corner = (int) floor;
      corners[x + axis] = corner;
      lowest = Math.min(lowest, corner);
      highest = Math.max(highest, corner);
      fractions[x + axis] = (float) (coordinate - floor);
    }
    first[axis] = lowest;
    size[axis] = highest - lowest + order;
  }

  /** The index in a box of the first plane that an atom's charge is spread on. */
  public int firstPlane(int atom, GridBox box) {
    return corners[3 * atom + 2] - box.firstC();
  }

  /** The index of an atom's first grid point within each of its planes. */
  public int firstPoint(int atom, GridBox box) {
    return (corners[3 * atom + 1] - box.firstB()) * box.sizeA() + corners[3 * atom] - box.firstA();
  }
}
