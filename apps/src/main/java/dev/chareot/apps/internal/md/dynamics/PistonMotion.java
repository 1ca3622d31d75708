package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.Piston;
import dev.chareot.apps.internal.md.system.Units;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;

/** The Langevin piston (Feller et al., 1995), with NAMD's mass. */
@TypeTag("md.piston-motion")
final class PistonMotion {
  /** In 1/fs. */
  @MemberTag(1)
  private final double[] strainRate;

  PistonMotion(double[] strainRate) {
    this.strainRate = strainRate.clone();
  }

  double[] strainRate() {
    return strainRate.clone();
  }

  /**
   * Lets the pressure push for a time.
   *
   * @param excess along each axis, the volume times the pressure above the target, in kcal/mol
   */
  void push(Piston piston, double particles, double[] excess, double fs) {
    for (int[] axes : modes(piston)) {
      double force = Arrays.stream(axes).mapToDouble(axis -> excess[axis]).sum();
      double mean =
          Arrays.stream(axes).mapToDouble(axis -> strainRate[axis]).average().orElseThrow();
      set(axes, mean + fs * force / mass(piston, particles, axes));
    }
    if (piston.freedom() == Piston.Freedom.CONSTANT_AREA) {
      set(new int[] {0, 1}, 0);
    }
  }

  /** Lets friction and its random force act for a time. */
  void rub(Piston piston, double particles, double fs, Noise noise) {
    double kept = StrictMath.exp(-fs / piston.decayFs());
    for (int[] axes : modes(piston)) {
      double variance = Units.BOLTZMANN * piston.kelvin() / mass(piston, particles, axes);
      set(
          axes,
          kept * strainRate[axes[0]]
              + Math.sqrt(variance * (1 - kept * kept)) * noise.nextGaussian());
    }
  }

  private void set(int[] axes, double rate) {
    for (int axis : axes) {
      strainRate[axis] = rate;
    }
  }

  private static double mass(Piston piston, double particles, int[] axes) {
    return axes.length
        * particles
        * Units.BOLTZMANN
        * piston.kelvin()
        * piston.periodFs()
        * piston.periodFs();
  }

  /** The sets of axes that move as one. */
  private static int[][] modes(Piston piston) {
    return switch (piston.freedom()) {
      case ISOTROPIC -> new int[][] {{0, 1, 2}};
      case FLEXIBLE -> new int[][] {{0}, {1}, {2}};
      case CONSTANT_RATIO -> new int[][] {{0, 1}, {2}};
      case CONSTANT_AREA -> new int[][] {{2}};
    };
  }
}
