package dev.chareot.apps.internal.md.decomposition;

/** What one compute works out. A heavy one is cut into pieces, which share out its atoms. */
public sealed interface ComputeSpec {
  /** The distinct patches whose positions it needs and whose forces it adds to. */
  int[] patches();

  ComputeSpec piece(int piece, int pieces);

  /**
   * The nonbonded pairs between one patch and an image of another, or within a patch.
   *
   * @param shift what to add to the second patch's positions to get that image
   * @param within whether the second is the first itself, so that each pair must be taken once
   */
  record Nonbonded(int first, int second, double[] shift, boolean within, int piece, int pieces)
      implements ComputeSpec {
    @Override
    public int[] patches() {
      return first == second ? new int[] {first} : new int[] {first, second};
    }

    /**
     * One component of the way from an atom of the first patch to an atom of the second's image.
     */
    public double apart(double[] inFirst, int slot, double[] inSecond, int other, int axis) {
      return inSecond[3 * other + axis] + shift[axis] - inFirst[3 * slot + axis];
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
    public Bonded piece(int piece, int pieces) {
      return new Bonded(home, patches, spanning, piece, pieces);
    }
  }
}
