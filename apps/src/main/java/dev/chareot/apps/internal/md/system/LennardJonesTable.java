package dev.chareot.apps.internal.md.system;

/**
 * Van der Waals parameters by atom type, for {@code depth * ((rmin/r)^12 - 2 (rmin/r)^6)}.
 *
 * <p>The tables of pairs are symmetric, indexed by {@link #pair}, and include NBFIX.
 *
 * @param halfRmin each type's share of {@code rmin} under the Lorentz-Berthelot rule
 * @param rootDepth the square root of each type's depth
 * @param nbfix whether NBFIX, or another rule, overrides that rule for a pair
 */
public record LennardJonesTable(
    double[] halfRmin,
    double[] rootDepth,
    double[] rmin,
    double[] depth,
    double[] rmin14,
    double[] depth14,
    boolean[] nbfix) {

  public int types() {
    return halfRmin.length;
  }

  public int pair(int firstType, int secondType) {
    return firstType * types() + secondType;
  }
}
