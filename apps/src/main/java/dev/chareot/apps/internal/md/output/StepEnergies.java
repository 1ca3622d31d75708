package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.util.Arrays;

/** One line of the log, in kcal/mol, K, bar and Å³. */
@TypeTag("md.step-energies")
public record StepEnergies(
    @MemberTag(1) int step,
    @MemberTag(2) double bond,
    @MemberTag(3) double angle,
    @MemberTag(4) double dihedral,
    @MemberTag(5) double improper,
    @MemberTag(6) double elect,
    @MemberTag(7) double vdw,
    @MemberTag(8) double kinetic,
    @MemberTag(9) double potential,
    @MemberTag(10) double total,
    @MemberTag(11) double temperature,
    @MemberTag(12) double boundary,
    @MemberTag(13) double pressure,
    @MemberTag(14) double groupPressure,
    @MemberTag(15) double volume,
    @MemberTag(16) double misc) {

  public static StepEnergies of(StepMeasurement measured) {
    PotentialEnergies terms = measured.potential();
    double misc =
        measured.misc() + (measured.groupForce() == null ? 0 : measured.groupForce().energy());
    double potential =
        measured.boundary()
            + misc
            + Arrays.stream(EnergyTerm.values()).mapToDouble(terms::get).sum();
    return new StepEnergies(
        measured.step(),
        terms.get(EnergyTerm.BOND),
        terms.get(EnergyTerm.ANGLE),
        terms.get(EnergyTerm.DIHEDRAL),
        terms.get(EnergyTerm.IMPROPER),
        terms.get(EnergyTerm.ELECT),
        terms.get(EnergyTerm.VDW),
        measured.kinetic(),
        potential,
        potential + measured.kinetic(),
        measured.temperature(),
        measured.boundary(),
        measured.pressure(),
        measured.groupPressure(),
        measured.volume(),
        misc);
  }

  @Upgrade
  static void upgrade(SavedFields saved) {
    saved.add("misc", 0.0);
  }
}
