package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The units that the pressure counts and the barostat moves rigidly: a patch's hydrogen groups, or
 * its single atoms. A fixed atom is pinned, and stays where it is. So is a lone pair, which is
 * placed afterwards.
 *
 * <p>NAMD counts the free atoms of a partly fixed group as moving with it, and so does the log at
 * constant volume. A barostat that moved them would not conserve enthalpy, so it pins the whole
 * group.
 */
final class PressureGroups {
  private final PatchAtoms patch;

  /** For each slot, the slot of the atom that represents its group. */
  private final int[] owner;

  /** Each atom's share of its group's mass. */
  private final double[] share;

  /** For each slot, whether scaling the cell leaves the atom in place. */
  private final boolean[] pinned;

  private final double[] centres;

  PressureGroups(PatchAtoms patch, boolean grouped) {
    this.patch = patch;
    this.owner = grouped ? patch.leader : IntStream.range(0, patch.count()).toArray();
    this.share = new double[owner.length];
    this.pinned = new boolean[owner.length];
    this.centres = new double[3 * owner.length];
    double[] mass = new double[owner.length];
    boolean[] partlyFixed = new boolean[owner.length];
    for (int slot = 0; slot < owner.length; slot++) {
      mass[owner[slot]] += patch.mass[slot];
      partlyFixed[owner[slot]] |= patch.mobility[slot] == 0 && patch.mass[slot] > 0;
    }
    for (int slot = 0; slot < owner.length; slot++) {
      pinned[slot] =
          patch.mobility[slot] == 0
              || (patch.conditions.piston() != null && partlyFixed[owner[slot]]);
    }
    Arrays.setAll(share, slot -> patch.mass[slot] == 0 ? 0 : patch.mass[slot] / mass[owner[slot]]);
  }

  /** Stores each group's mass-weighted mean of some vectors in {@link #centres}. */
  private void average(double[] values) {
    Arrays.fill(centres, 0);
    for (int slot = 0, x = 0; slot < owner.length; slot++, x += 3) {
      VectorMath.add(
          centres, 3 * owner[slot], share[slot], values[x], values[x + 1], values[x + 2]);
    }
  }

  /** Adds, along each axis, the sum of position times force. */
  void addVirial(double[] forces, CellLattice lattice, double[] sums) {
    average(patch.atoms.positions());
    double[] arm = new double[3];
    for (int slot = 0; slot < owner.length; slot++) {
      findArm(slot, lattice, arm);
      for (int axis = 0; axis < 3; axis++) {
        sums[axis] += arm[axis] * forces[3 * slot + axis];
      }
    }
  }

  /** Adds, along each axis, the kinetic energy of the centres of mass. */
  void addKineticEnergy(double[] velocities, double[] sums) {
    average(velocities);
    for (int slot = 0; slot < owner.length; slot++) {
      boolean ignored = pinned[slot] && patch.conditions.piston() != null;
      double halfMass = ignored ? 0 : 0.5 * patch.mass[slot] / PhysicalConstants.KCAL_PER_MOL;
      for (int axis = 0; axis < 3; axis++) {
        double velocity = centres[3 * owner[slot] + axis];
        sums[axis] += halfMass * velocity * velocity;
      }
    }
  }

  /**
   * Finds how far a unit of strain moves an atom. A pinned atom stays in place, but its wrapped
   * image moves with the cell.
   */
  private void findArm(int slot, CellLattice lattice, double[] arm) {
    if (pinned[slot]) {
      Arrays.fill(arm, 0);
      lattice.translate(arm, 0, patch.atoms.images(), 3 * slot, -1);
      return;
    }
    for (int axis = 0; axis < 3; axis++) {
      arm[axis] = centres[3 * owner[slot] + axis] - lattice.cell().origin()[axis];
    }
  }

  /** Moves each group's centre as the cell is scaled by the given factors. */
  void scalePositions(CellLattice lattice, double[] factors) {
    double[] positions = patch.atoms.positions();
    average(positions);
    double[] arm = new double[3];
    for (int slot = 0; slot < owner.length; slot++) {
      findArm(slot, lattice, arm);
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * slot + axis] += (factors[axis] - 1) * arm[axis];
      }
    }
  }

  /**
   * Scales the velocities of the groups' centres for half a step in which the cell is scaled by the
   * given factors.
   */
  void halfScaleVelocities(double[] factors) {
    double[] velocities = patch.atoms.velocities();
    average(velocities);
    double x = 1 / Math.sqrt(factors[0]) - 1;
    double y = 1 / Math.sqrt(factors[1]) - 1;
    double z = 1 / Math.sqrt(factors[2]) - 1;
    for (int slot = 0; slot < owner.length; slot++) {
      int at = 3 * owner[slot];
      double moves = pinned[slot] ? 0 : 1;
      VectorMath.add(
          velocities, 3 * slot, moves, x * centres[at], y * centres[at + 1], z * centres[at + 2]);
    }
  }
}
