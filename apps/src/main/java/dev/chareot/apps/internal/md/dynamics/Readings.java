package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Lattice;
import java.util.Arrays;

/** Sums over the atoms of one patch, or of all. What a moment does not need stays zero. */
public final class Readings {
  final Tally tally = new Tally();
  double[] stretch = Lattice.UNSTRETCHED;
  double boundary;
  double kinetic;

  /** Pressure times volume along x, y and z, in kcal/mol: of atoms, and of hydrogen groups. */
  final double[] atomic = new double[3];

  final double[] grouped = new double[3];
  final double[] momentum = new double[3];
  double movingMass;

  // For the minimiser, whose forces leave out what rigid bonds and fixed atoms bear.
  double forceSquared;
  double forceAlongDirection;
  double forceAlongMemory;
  double maxForce;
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
