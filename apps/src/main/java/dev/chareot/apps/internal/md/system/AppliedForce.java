package dev.chareot.apps.internal.md.system;

/** A force from outside on each of some atoms, which depends on that atom's position alone. */
public interface AppliedForce {
  /** The force as it is at one step. */
  interface AtStep {
    /**
     * Writes the force on one atom, and returns the energy whose gradient it opposes.
     *
     * @param number the atom's index in {@link AppliedForce#atoms()}
     * @param position unwrapped, and measured from the cell's origin
     */
    double evaluate(int number, double[] position, double[] force);
  }

  /** The atoms that it acts on, ascending. */
  int[] atoms();

  /** Fixes what changes in a run. The time is the step's number times the timestep. */
  AtStep at(StageConditions conditions, CellLattice lattice, double timeFs);

  /** Whether the log counts its energy, as MISC. */
  boolean isLogged();

  /** Whether it counts in the pressure. As in NAMD, it does so at the unwrapped positions. */
  boolean hasVirial();
}
