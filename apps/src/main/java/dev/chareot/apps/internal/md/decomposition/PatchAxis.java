package dev.chareot.apps.internal.md.decomposition;

/**
 * The division of one direction into patches. Coordinates run at right angles to the patches'
 * faces, from the centre of the initial cell.
 *
 * @param low where the first patch starts; on an open axis the end patches have no outer face
 * @param reach how many patches away atoms may interact
 * @param period the distance between the cell's faces, or 0 on an open axis
 */
public record PatchAxis(int count, double low, double side, int reach, double period) {
  /** Stands for a patch beyond the end of an open axis. */
  static final int OUTSIDE = -1;

  /**
   * Cuts a length into patches, so that patches more than {@code reach} apart are separated by at
   * least {@code gap}.
   *
   * @param leastSide the least width of a patch: the gap, or less for NAMD's two-away patches
   */
  static PatchAxis cut(double low, double length, boolean periodic, double gap, double leastSide) {
    int count = (int) Math.max(1, Math.min(Short.MAX_VALUE, length / leastSide));
    double side = periodic ? length / count : Math.max(length / count, leastSide);
    int reach = (int) Math.ceil(gap / side - 1e-9);
    double overhang = periodic ? 0 : (count * side - length) / 2;
    return new PatchAxis(count, low - overhang, side, reach, periodic ? length : 0);
  }

  /** The same length, cut into no more than {@code most} patches. */
  PatchAxis atMost(int most) {
    return count <= most ? this : new PatchAxis(most, low, side * count / most, reach, period);
  }

  public boolean periodic() {
    return period > 0;
  }

  public double centre(int patch) {
    return low + (patch + 0.5) * side;
  }

  /**
   * Wraps a patch coordinate into the cell. Past the end of an open axis it is {@link #OUTSIDE}.
   */
  int wrap(int patch) {
    if (periodic()) {
      return Math.floorMod(patch, count);
    }
    return patch >= 0 && patch < count ? patch : OUTSIDE;
  }

  /** The periodic image, in whole cells, that an unwrapped patch coordinate lies in. */
  public int imageOf(int patch) {
    return periodic() ? Math.floorDiv(patch, count) : 0;
  }

  /** The number of whole cells between a displacement and its minimum image. */
  int periodsIn(double length) {
    return periodic() ? (int) Math.rint(length / period) : 0;
  }

  /** The unwrapped coordinate of the patch that holds a position. */
  public int patchAt(double position) {
    int patch = (int) Math.floor((position - low) / side);
    return periodic() ? patch : Math.max(0, Math.min(count - 1, patch));
  }

  /**
   * How far an atom may be from its patch's centre, in direction -1 or 1, before it could come
   * within the cutoff of an atom in a patch that is out of reach.
   */
  public double maxDistanceFromCentre(int patch, int direction, double cutoff) {
    boolean unreachedBeyond = wrap(patch + direction * (reach + 1)) != OUTSIDE;
    return unreachedBeyond ? (side + reach * side - cutoff) / 2 : Double.MAX_VALUE;
  }
}
