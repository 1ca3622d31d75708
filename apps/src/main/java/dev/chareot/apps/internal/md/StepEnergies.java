package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Units;
import java.util.Arrays;

/** One line of the log, in kcal/mol and K. */
public record StepEnergies(
    int step,
    double bond,
    double angle,
    double dihedral,
    double improper,
    double elect,
    double vdw,
    double kinetic,
    double potential,
    double total,
    double temperature) {

  static StepEnergies of(int step, Tally tally, long degreesOfFreedom) {
    double potential = Arrays.stream(EnergyTerm.values()).mapToDouble(tally::potential).sum();
    return new StepEnergies(
        step,
        tally.potential(EnergyTerm.BOND),
        tally.potential(EnergyTerm.ANGLE),
        tally.potential(EnergyTerm.DIHEDRAL),
        tally.potential(EnergyTerm.IMPROPER),
        tally.potential(EnergyTerm.ELECT),
        tally.potential(EnergyTerm.VDW),
        tally.kinetic(),
        potential,
        potential + tally.kinetic(),
        2 * tally.kinetic() / (Units.BOLTZMANN * Math.max(1, degreesOfFreedom)));
  }
}
