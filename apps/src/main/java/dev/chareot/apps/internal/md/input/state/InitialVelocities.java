package dev.chareot.apps.internal.md.input.state;

import dev.chareot.apps.internal.md.system.PhysicalConstants;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Draws or converts the initial velocities, in Å/fs. */
public final class InitialVelocities {

  private InitialVelocities() {}

  /** Draws from Maxwell's distribution. An atom's draw depends only on the seed and its number. */
  public static double[] maxwell(double[] mass, double kelvin, long seed) {
    long firstStream = new SplittableRandom(seed).nextLong();
    double[] velocities = new double[3 * mass.length];
    for (int atom = 0; atom < mass.length; atom++) {
      SplittableRandom random = new SplittableRandom(firstStream + atom);
      double spread =
          mass[atom] == 0
              ? 0
              : Math.sqrt(
                  PhysicalConstants.BOLTZMANN
                      * kelvin
                      * PhysicalConstants.KCAL_PER_MOL
                      / mass[atom]);
      for (int axis = 0; axis < 3; axis++) {
        velocities[3 * atom + axis] = spread * gaussian(random);
      }
    }
    return velocities;
  }

  /**
   * Draws a normal deviate by the polar method, because the JDK's own algorithm differs between
   * releases.
   */
  private static double gaussian(SplittableRandom random) {
    while (true) {
      double x = 2 * random.nextDouble() - 1;
      double y = 2 * random.nextDouble() - 1;
      double squared = x * x + y * y;
      if (squared > 0 && squared < 1) {
        return x * Math.sqrt(-2 * StrictMath.log(squared) / squared);
      }
    }
  }

  /** Converts a velocity PDB, which is in Å/ps. */
  public static double[] of(PdbFile pdb) {
    return Arrays.stream(pdb.vectors()).map(speed -> speed / FileUnits.FS_PER_PS).toArray();
  }

  /** Converts the values of a binary file. */
  public static double[] ofBinary(double[] values) {
    return Arrays.stream(values).map(speed -> speed / FileUnits.FS_PER_AKMA).toArray();
  }

  /** Brings the centre of mass to rest. */
  public static void removeDrift(double[] mass, double[] velocities) {
    double totalMass = Arrays.stream(mass).sum();
    for (int axis = 0; axis < 3; axis++) {
      double momentum = 0;
      for (int atom = 0; atom < mass.length; atom++) {
        momentum += mass[atom] * velocities[3 * atom + axis];
      }
      for (int atom = 0; atom < mass.length; atom++) {
        velocities[3 * atom + axis] -= momentum / totalMass;
      }
    }
  }
}
