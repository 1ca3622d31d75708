package dev.chareot.apps.internal.md.system;

/**
 * The constant properties of every atom.
 *
 * @param type each atom's row in {@link LennardJones}
 */
public record Atoms(double[] mass, double[] charge, int[] type) {
  public int count() {
    return mass.length;
  }
}
