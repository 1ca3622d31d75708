package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * Says which interactions one compute calculates. A heavy compute is split into pieces, each of
 * which takes a share of its atoms.
 */
public sealed interface ComputeSpec {
  /** The distinct patches whose positions it needs and whose forces it adds to. */
  int[] patches();

  /** The compute's position in the initial cell, for balancers that use geometry. */
  double[] centre(PatchGrid grid);

  ComputeSpec piece(int piece, int pieces);

  /**
   * The nonbonded pairs within a patch, or between one patch and a periodic image of another.
   *
   * @param shift what to add to the second patch's positions to get that image, in the initial cell
   * @param within whether the second is the first itself, so that each pair must be taken once
   */
  record Nonbonded(int first, int second, double[] shift, boolean within, int piece, int pieces)
      implements ComputeSpec {
    @Override
    public int[] patches() {
      return first == second ? new int[] {first} : new int[] {first, second};
    }

    /** The shift in a cell that has been scaled along x, y and z. */
    public double[] shift(double[] cellScale) {
      return new double[] {
        shift[0] * cellScale[0], shift[1] * cellScale[1], shift[2] * cellScale[2]
      };
    }

    @Override
    public double[] centre(PatchGrid grid) {
      double[] image = VectorMath.plus(grid.centre(second), 1, shift);
      return VectorMath.scaled(VectorMath.plus(grid.centre(first), 1, image), 0.5);
    }

    @Override
    public Nonbonded piece(int piece, int pieces) {
      return new Nonbonded(first, second, shift, within, piece, pieces);
    }
  }

  /**
   * Bonded terms and 1-4 pairs.
   *
   * @param spanning false for the terms wholly inside the home patch; true for those that span
   *     patches and have the home patch as the lowest corner of their block
   */
  record Bonded(int home, int[] patches, boolean spanning, int piece, int pieces)
      implements ComputeSpec {
    @Override
    public double[] centre(PatchGrid grid) {
      return grid.centre(home);
    }

    @Override
    public Bonded piece(int piece, int pieces) {
      return new Bonded(home, patches, spanning, piece, pieces);
    }
  }
}
