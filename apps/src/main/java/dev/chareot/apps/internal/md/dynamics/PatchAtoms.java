package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.constraints.ConstraintSolver;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.StageConditions;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One patch's atoms under one stage's conditions, with their masses and constraints looked up by
 * slot.
 */
final class PatchAtoms {
  final DynamicsModel dynamics;
  final StageConditions conditions;
  final AtomSet atoms;
  final double[] mass;

  /**
   * Each atom's inverse mass: 0 if it is fixed or a lone pair, and otherwise 1 in a minimisation.
   */
  final double[] mobility;

  /** The slot of each atom's heavy atom. */
  final int[] leader;

  final ConstraintSolver constraints;

  PatchAtoms(DynamicsModel dynamics, StageConditions conditions, AtomSet atoms, boolean massless) {
    this.dynamics = dynamics;
    this.conditions = conditions;
    this.atoms = atoms;
    this.mass = new double[atoms.count()];
    this.mobility = new double[atoms.count()];
    this.leader = new int[atoms.count()];

    BitSet fixed = dynamics.fixedUnder(conditions);
    SlotIndex slots = SlotIndex.of(atoms.ids());
    for (int slot = 0; slot < mass.length; slot++) {
      int atom = atoms.ids()[slot];
      mass[slot] = dynamics.system().atoms().mass()[atom];
      double free = massless ? 1 : 1 / mass[slot];
      mobility[slot] = fixed.get(atom) || mass[slot] == 0 ? 0 : free;
      leader[slot] = slots.slotOf(dynamics.system().groupLeader()[atom]);
    }
    this.constraints = new ConstraintSolver(dynamics.rigid(), atoms.ids(), mobility);
  }

  int count() {
    return mass.length;
  }

  /** Restores the rigid bonds after a move from the positions in {@code before}. */
  void constrainPositions(double[] before, int step) {
    int failed = constraints.constrainPositions(before, atoms.positions());
    if (failed != ConstraintSolver.CONVERGED) {
      throw UnstableSimulationException.constraintFailure(atoms.ids()[failed], step);
    }
  }

  /**
   * Removes from velocities or forces the components that would move a fixed atom or stretch a
   * rigid bond.
   */
  void constrainMotion(double[] motion) {
    for (int slot = 0; slot < count(); slot++) {
      if (mobility[slot] == 0) {
        Arrays.fill(motion, 3 * slot, 3 * slot + 3, 0);
      }
    }
    constraints.constrainVelocities(atoms.positions(), motion);
  }

  double kineticEnergy() {
    double[] v = atoms.velocities();
    double twice = 0;
    for (int slot = 0, x = 0; slot < count(); slot++, x += 3) {
      twice += mass[slot] * (v[x] * v[x] + v[x + 1] * v[x + 1] + v[x + 2] * v[x + 2]);
    }
    return 0.5 * twice / PhysicalConstants.KCAL_PER_MOL;
  }
}
