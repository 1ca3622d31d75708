package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import org.jspecify.annotations.Nullable;

/**
 * The energies (in kcal/mol), temperature and pressure of the whole system at one step.
 *
 * @param boundary the energy of restraints and walls
 * @param temperature in K
 * @param pressure in bar, from atoms; 0 where the cell has no volume
 * @param groupPressure in bar, from hydrogen groups
 * @param volume in Å³; 0 unless the cell is periodic in all three directions
 * @param groupForce null unless the job has one
 * @param misc the energy of the applied forces that the log counts
 */
@TypeTag("md.measurement")
public record StepMeasurement(
    @MemberTag(1) int step,
    @MemberTag(2) PotentialEnergies potential,
    @MemberTag(3) double boundary,
    @MemberTag(4) double kinetic,
    @MemberTag(5) double temperature,
    @MemberTag(6) double pressure,
    @MemberTag(7) double groupPressure,
    @MemberTag(8) double volume,
    @MemberTag(9) GroupForce.@Nullable Reading groupForce,
    @MemberTag(10) double misc) {

  @Upgrade
  static void upgrade(SavedFields saved) {
    saved.add("groupForce", null);
    saved.add("misc", 0.0);
  }
}
