package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PotentialEnergies;

/**
 * The switching function that takes the Lennard-Jones energy {@code a / r¹² - b / r⁶} to zero at
 * the cutoff.
 */
public sealed interface VdwSwitching {
  static VdwSwitching of(NonbondedSettings settings) {
    double outer = settings.cutoff();
    double inner = settings.switchDistance();
    if (!settings.switching()) {
      return new EnergySwitch(1, 0);
    }
    if (settings.forceSwitching()) {
      return new ForceSwitch(1 / (inner * inner * inner), 1 / (outer * outer * outer));
    }
    double slope = 1 / (outer * outer - inner * inner);
    return new EnergySwitch(outer * outer * slope, slope);
  }

  /**
   * Adds the energy of a pair within the cutoff.
   *
   * @param inverse one over the distance
   * @return the repulsive force divided by the distance
   */
  double evaluate(double r2, double inverse, double a, double b, PotentialEnergies energies);

  /**
   * Multiplies the energy by {@code y² (3 - 2y)}, where {@code y = min(1, offset - slope r²)} falls
   * from 1 at the switching distance to 0 at the cutoff. A slope of 0 truncates.
   */
  record EnergySwitch(double offset, double slope) implements VdwSwitching {
    @Override
    public double evaluate(
        double r2, double inverse, double a, double b, PotentialEnergies energies) {
      double inverse2 = inverse * inverse;
      double inverse6 = inverse2 * inverse2 * inverse2;
      double energy = (a * inverse6 - b) * inverse6;
      double y = Math.min(1, offset - slope * r2);
      double switched = y * y * (3 - 2 * y);
      energies.add(EnergyTerm.VDW, energy * switched);
      return (12 * a * inverse6 - 6 * b) * inverse6 * inverse2 * switched
          + 12 * energy * y * (1 - y) * slope;
    }
  }

  /**
   * Steinbach and Brooks's force switch (1994), which takes the force of each power smoothly to
   * zero.
   *
   * @param inner one over the cube of the switching distance
   * @param outer one over the cube of the cutoff
   */
  record ForceSwitch(double inner, double outer) implements VdwSwitching {
    /** The factor on {@code r⁻⁶ - outer²} that meets r⁻⁶ at the switching distance. */
    public double repulsiveGain() {
      return inner * inner / (inner * inner - outer * outer);
    }

    /** The factor on {@code r⁻³ - outer} that meets r⁻³ at the switching distance. */
    public double attractiveGain() {
      return inner / (inner - outer);
    }

    @Override
    public double evaluate(
        double r2, double inverse, double a, double b, PotentialEnergies energies) {
      double inverse3 = inverse * inverse * inverse;
      double inverse6 = inverse3 * inverse3;
      if (inverse3 >= inner) {
        double offset = inner * outer;
        energies.add(
            EnergyTerm.VDW, a * (inverse6 * inverse6 - offset * offset) - b * (inverse6 - offset));
        return (12 * a * inverse6 - 6 * b) * inverse6 / r2;
      }
      double repulsive = a * repulsiveGain() * (inverse6 - outer * outer);
      double attractive = b * attractiveGain() * (inverse3 - outer);
      energies.add(
          EnergyTerm.VDW, repulsive * (inverse6 - outer * outer) - attractive * (inverse3 - outer));
      return (12 * repulsive * inverse6 - 6 * attractive * inverse3) / r2;
    }
  }
}
