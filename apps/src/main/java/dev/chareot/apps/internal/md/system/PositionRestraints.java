package dev.chareot.apps.internal.md.system;

/**
 * Restraints that tie atoms to reference positions, each with energy {@code k * distance^exponent}.
 *
 * @param atoms the restrained atoms, ascending
 * @param constant k of each restrained atom
 * @param reference x, y and z of each restrained atom's reference position; the distance is to its
 *     minimum image
 * @param axes whether x, y and z count towards the distance
 */
public record PositionRestraints(
    int[] atoms, double[] constant, double[] reference, int exponent, boolean[] axes) {
  public static PositionRestraints none() {
    return new PositionRestraints(
        new int[0], new double[0], new double[0], 2, new boolean[] {true, true, true});
  }
}
