package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;

/** Sums over the atoms of one patch, or of all. What a moment does not need stays zero. */
@TypeTag("md.readings")
public final class Readings {
  @MemberTag(1)
  final Tally tally = new Tally();

  @MemberTag(2)
  double[] stretch = Lattice.UNSTRETCHED;

  @MemberTag(3)
  double boundary;

  @MemberTag(4)
  double kinetic;

  /** Pressure times volume along x, y and z, in kcal/mol: of atoms, and of hydrogen groups. */
  @MemberTag(5)
  final double[] atomic = new double[3];

  @MemberTag(6)
  final double[] grouped = new double[3];

  @MemberTag(7)
  final double[] momentum = new double[3];

  @MemberTag(8)
  double movingMass;

  // For the minimiser, whose forces leave out what rigid bonds and fixed atoms bear.
  @MemberTag(9)
  double forceSquared;

  @MemberTag(10)
  double forceAlongDirection;

  @MemberTag(11)
  double forceAlongMemory;

  @MemberTag(12)
  double maxForce;

  @MemberTag(13)
  double maxDirection;

  /** Rounding makes the result depend on the order of the calls. */
  public void add(Readings other) {
    tally.add(other.tally);
    stretch = other.stretch;
    boundary += other.boundary;
    kinetic += other.kinetic;
    for (int axis = 0; axis < 3; axis++) {
      atomic[axis] += other.atomic[axis];
      grouped[axis] += other.grouped[axis];
      momentum[axis] += other.momentum[axis];
    }
    movingMass += other.movingMass;
    forceSquared += other.forceSquared;
    forceAlongDirection += other.forceAlongDirection;
    forceAlongMemory += other.forceAlongMemory;
    maxForce = Math.max(maxForce, other.maxForce);
    maxDirection = Math.max(maxDirection, other.maxDirection);
  }

  /** Adds the virial of forces inside hydrogen groups, as if it were the same along each axis. */
  public void addVirialWithinGroups(double virial) {
    Arrays.setAll(atomic, axis -> atomic[axis] + virial / 3);
  }

  /** Takes such a virial out of the pressure of groups too. See {@link Pressure#measureAtRest}. */
  public void discountFromGroups(double virial) {
    Arrays.setAll(grouped, axis -> grouped[axis] - virial / 3);
  }

  public Tally tally() {
    return tally;
  }

  Energies energies() {
    Energies energies = new Energies();
    for (EnergyTerm term : EnergyTerm.values()) {
      energies.add(term, tally.potential(term));
    }
    return energies;
  }

  double potential() {
    return boundary + Arrays.stream(EnergyTerm.values()).mapToDouble(tally::potential).sum();
  }
}
