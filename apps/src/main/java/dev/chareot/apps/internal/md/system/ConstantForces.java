package dev.chareot.apps.internal.md.system;

/**
 * Forces that are the same wherever their atoms are. As in NAMD, the log leaves out their energy.
 *
 * @param forces x, y and z for each of the atoms, in kcal/mol/Å, before a stage scales them
 */
public record ConstantForces(int[] atoms, double[] forces) implements AppliedForce {
  @Override
  public AtStep at(StageConditions conditions, CellLattice lattice, double timeFs) {
    return (number, position, force) -> {
      for (int axis = 0; axis < 3; axis++) {
        force[axis] = conditions.constantForceScale() * forces[3 * number + axis];
      }
      return -VectorMath.dot(force, position);
    };
  }

  @Override
  public boolean isLogged() {
    return false;
  }

  @Override
  public boolean hasVirial() {
    return true;
  }
}
