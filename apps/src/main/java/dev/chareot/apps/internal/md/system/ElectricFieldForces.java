package dev.chareot.apps.internal.md.system;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/**
 * The forces of each stage's {@link ElectricField} on the charged atoms.
 *
 * @param charges of each of the atoms
 * @param normalized whether the field is given as the fall in potential across the cell. Its energy
 *     is then the same when the cell stretches, so it adds nothing to the pressure.
 */
public record ElectricFieldForces(int[] atoms, double[] charges, boolean normalized)
    implements AppliedForce {
  @Override
  public AtStep at(StageConditions conditions, CellLattice lattice, double timeFs) {
    double[] given = requireNonNull(conditions.electricField()).at(timeFs);
    double[] field = new double[3];
    Arrays.setAll(
        field, axis -> normalized ? VectorMath.dot(lattice.reciprocal(axis), given) : given[axis]);
    return (number, position, force) -> {
      for (int axis = 0; axis < 3; axis++) {
        force[axis] = charges[number] * field[axis];
      }
      return -VectorMath.dot(force, position);
    };
  }

  @Override
  public boolean isLogged() {
    return true;
  }

  @Override
  public boolean hasVirial() {
    return !normalized;
  }
}
