package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;

/**
 * The equation of motion of the Langevin piston barostat (Feller et al., 1995), with NAMD's piston
 * mass.
 */
@TypeTag("md.piston-motion")
final class LangevinPiston {
  /** The cell's strain rate along x, y and z, in 1/fs. */
  @MemberTag(1)
  private final double[] strainRate;

  LangevinPiston(double[] strainRate) {
    this.strainRate = strainRate.clone();
  }

  double[] strainRate() {
    return strainRate.clone();
  }

  /**
   * Accelerates the piston by the pressure difference for {@code fs} femtoseconds.
   *
   * @param excess along each axis, the volume times the pressure above the target, in kcal/mol
   */
  void kick(PistonSettings piston, double particles, double[] excess, double fs) {
    for (int[] axes : modes(piston)) {
      double force = Arrays.stream(axes).mapToDouble(axis -> excess[axis]).sum();
      double mean =
          Arrays.stream(axes).mapToDouble(axis -> strainRate[axis]).average().orElseThrow();
      set(axes, mean + fs * force / mass(piston, particles, axes));
    }
    if (piston.coupling() == PistonSettings.Coupling.CONSTANT_AREA) {
      set(new int[] {0, 1}, 0);
    }
  }

  /** Applies the piston's friction and random force for {@code fs} femtoseconds. */
  void applyFriction(
      PistonSettings piston, double particles, double fs, CounterBasedRandom random) {
    double kept = StrictMath.exp(-fs / piston.decayFs());
    for (int[] axes : modes(piston)) {
      double variance =
          PhysicalConstants.BOLTZMANN * piston.kelvin() / mass(piston, particles, axes);
      set(
          axes,
          kept * strainRate[axes[0]]
              + Math.sqrt(variance * (1 - kept * kept)) * random.nextGaussian());
    }
  }

  private void set(int[] axes, double rate) {
    for (int axis : axes) {
      strainRate[axis] = rate;
    }
  }

  private static double mass(PistonSettings piston, double particles, int[] axes) {
    return axes.length
        * particles
        * PhysicalConstants.BOLTZMANN
        * piston.kelvin()
        * piston.periodFs()
        * piston.periodFs();
  }

  /** The sets of axes that are scaled together. */
  private static int[][] modes(PistonSettings piston) {
    return switch (piston.coupling()) {
      case ISOTROPIC -> new int[][] {{0, 1, 2}};
      case FLEXIBLE -> new int[][] {{0}, {1}, {2}};
      case CONSTANT_RATIO -> new int[][] {{0, 1}, {2}};
      case CONSTANT_AREA -> new int[][] {{2}};
    };
  }
}
