package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.constraints.Constraints;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.Units;
import java.util.Arrays;
import java.util.BitSet;

/** One patch's atoms under one stage's conditions, with their constants looked up by slot. */
final class Bodies {
  final Physics physics;
  final Conditions conditions;
  final AtomSet atoms;
  final double[] mass;

  /** What a force is multiplied by to move an atom: 0 if it is fixed, and 1 in a minimisation. */
  final double[] mobility;

  /** The slot of each atom's heavy atom. */
  final int[] leader;

  final Constraints constraints;

  Bodies(Physics physics, Conditions conditions, AtomSet atoms, boolean massless) {
    this.physics = physics;
    this.conditions = conditions;
    this.atoms = atoms;
    this.mass = new double[atoms.count()];
    this.mobility = new double[atoms.count()];
    this.leader = new int[atoms.count()];

    BitSet fixed = physics.fixedUnder(conditions);
    SlotIndex slots = SlotIndex.of(atoms.ids());
    for (int slot = 0; slot < mass.length; slot++) {
      int atom = atoms.ids()[slot];
      mass[slot] = physics.system().atoms().mass()[atom];
      double free = massless ? 1 : 1 / mass[slot];
      mobility[slot] = fixed.get(atom) ? 0 : free;
      leader[slot] = slots.slotOf(physics.system().groupLeader()[atom]);
    }
    this.constraints = new Constraints(physics.rigid(), atoms.ids(), mobility);
  }

  int count() {
    return mass.length;
  }

  /** Restores the rigid bonds after a move from some positions. */
  void holdPositions(double[] before, int step) {
    int failed = constraints.holdPositions(before, atoms.positions());
    if (failed != Constraints.HELD) {
      throw UnstableException.brokenBond(atoms.ids()[failed], step);
    }
  }

  /** Stops fixed atoms and the stretching of rigid bonds. */
  void hold(double[] motion) {
    for (int slot = 0; slot < count(); slot++) {
      if (mobility[slot] == 0) {
        Arrays.fill(motion, 3 * slot, 3 * slot + 3, 0);
      }
    }
    constraints.holdVelocities(atoms.positions(), motion);
  }

  double kineticEnergy() {
    double[] v = atoms.velocities();
    double twice = 0;
    for (int slot = 0, x = 0; slot < count(); slot++, x += 3) {
      twice += mass[slot] * (v[x] * v[x] + v[x + 1] * v[x + 1] + v[x + 2] * v[x + 2]);
    }
    return 0.5 * twice / Units.KCAL_PER_MOL;
  }
}
