package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.util.Arrays;

/**
 * Sums over the atoms of one patch, or of the whole system: energies, virials, momentum and the
 * minimiser's dot products. Those that a step does not need stay zero.
 */
@TypeTag("md.readings")
public final class Observables {
  @MemberTag(1)
  final EnergySum energySum = new EnergySum();

  @MemberTag(2)
  double[] cellScale = CellLattice.UNSCALED;

  @MemberTag(3)
  double boundary;

  @MemberTag(4)
  double kinetic;

  /**
   * Pressure times volume along x, y and z, in kcal/mol, including the kinetic part: for atoms, and
   * for hydrogen groups.
   */
  @MemberTag(5)
  final double[] atomVirial = new double[3];

  @MemberTag(6)
  final double[] groupVirial = new double[3];

  @MemberTag(7)
  final double[] momentum = new double[3];

  @MemberTag(8)
  double movingMass;

  // The minimiser's sums, over forces from which the constraints have been projected out.
  @MemberTag(9)
  double forceSquared;

  @MemberTag(10)
  double forceDotDirection;

  @MemberTag(11)
  double forceDotLineStart;

  @MemberTag(12)
  double maxForce;

  @MemberTag(13)
  double maxDirection;

  /** The energy of all applied forces, which the minimiser counts. */
  @MemberTag(20)
  double appliedEnergy;

  /** The part of {@link #appliedEnergy} that the log counts too. */
  @MemberTag(21)
  double loggedAppliedEnergy;

  /**
   * Adds another patch's sums. Rounding depends on the order of the calls, so the caller must fix
   * it.
   */
  public void add(Observables other) {
    energySum.add(other.energySum);
    cellScale = other.cellScale;
    boundary += other.boundary;
    appliedEnergy += other.appliedEnergy;
    loggedAppliedEnergy += other.loggedAppliedEnergy;
    kinetic += other.kinetic;
    for (int axis = 0; axis < 3; axis++) {
      atomVirial[axis] += other.atomVirial[axis];
      groupVirial[axis] += other.groupVirial[axis];
      momentum[axis] += other.momentum[axis];
    }
    movingMass += other.movingMass;
    forceSquared += other.forceSquared;
    forceDotDirection += other.forceDotDirection;
    forceDotLineStart += other.forceDotLineStart;
    maxForce = Math.max(maxForce, other.maxForce);
    maxDirection = Math.max(maxDirection, other.maxDirection);
  }

  /** Adds the virial of forces inside hydrogen groups, as if it were the same along each axis. */
  public void addVirialWithinGroups(double virial) {
    Arrays.setAll(atomVirial, axis -> atomVirial[axis] + virial / 3);
  }

  /**
   * Subtracts such a virial from the group pressure too. See {@link PatchPressure#measureAtRest}.
   */
  public void discountFromGroups(double virial) {
    Arrays.setAll(groupVirial, axis -> groupVirial[axis] - virial / 3);
  }

  public EnergySum energySum() {
    return energySum;
  }

  PotentialEnergies energies() {
    PotentialEnergies energies = new PotentialEnergies();
    for (EnergyTerm term : EnergyTerm.values()) {
      energies.add(term, energySum.potential(term));
    }
    return energies;
  }

  double potential() {
    GroupForce.Reading group = energySum.groupForce();
    return boundary
        + appliedEnergy
        + (group == null ? 0 : group.energy())
        + Arrays.stream(EnergyTerm.values()).mapToDouble(energySum::potential).sum();
  }

  @Upgrade
  static void upgrade(SavedFields saved) {
    saved.add("appliedEnergy", 0.0);
    saved.add("loggedAppliedEnergy", 0.0);
  }
}
