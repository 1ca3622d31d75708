package dev.chareot.apps.internal.md.system;

/**
 * The mass, charge and Lennard-Jones type of every atom.
 *
 * @param mass 0 for a lone pair
 * @param type each atom's row in the {@link LennardJonesTable}
 */
public record AtomProperties(double[] mass, double[] charge, int[] type) {
  public int count() {
    return mass.length;
  }
}
