package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.apps.internal.md.system.Units;
import dev.chareot.apps.internal.md.system.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What a change of the cell moves as wholes: a patch's hydrogen groups, or its single atoms. A
 * fixed atom is pinned, and stays where it is.
 *
 * <p>NAMD counts the free atoms of a partly fixed group as moving with it, and so does the log at
 * constant volume. A piston that moved them would not conserve enthalpy, so it pins the whole
 * group.
 */
final class Particles {
  private final Bodies bodies;

  /** For each slot, the slot that stands for its particle. */
  private final int[] owner;

  /** Each atom's share of its particle's mass. */
  private final double[] share;

  /** By slot. */
  private final boolean[] pinned;

  private final double[] centres;

  Particles(Bodies bodies, boolean grouped) {
    this.bodies = bodies;
    this.owner = grouped ? bodies.leader : IntStream.range(0, bodies.count()).toArray();
    this.share = new double[owner.length];
    this.pinned = new boolean[owner.length];
    this.centres = new double[3 * owner.length];
    double[] mass = new double[owner.length];
    boolean[] partlyFixed = new boolean[owner.length];
    for (int slot = 0; slot < owner.length; slot++) {
      mass[owner[slot]] += bodies.mass[slot];
      partlyFixed[owner[slot]] |= bodies.mobility[slot] == 0;
    }
    for (int slot = 0; slot < owner.length; slot++) {
      pinned[slot] =
          bodies.conditions.piston() == null
              ? bodies.mobility[slot] == 0
              : partlyFixed[owner[slot]];
    }
    Arrays.setAll(share, slot -> bodies.mass[slot] / mass[owner[slot]]);
  }

  /** Leaves in {@link #centres} each particle's mean of some vectors, weighted by mass. */
  private void average(double[] values) {
    Arrays.fill(centres, 0);
    for (int slot = 0, x = 0; slot < owner.length; slot++, x += 3) {
      Vectors.add(centres, 3 * owner[slot], share[slot], values[x], values[x + 1], values[x + 2]);
    }
  }

  /** Adds, along each axis, the sum of position times force. */
  void addVirial(double[] forces, Lattice lattice, double[] sums) {
    average(bodies.atoms.positions());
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
      boolean ignored = pinned[slot] && bodies.conditions.piston() != null;
      double halfMass = ignored ? 0 : 0.5 * bodies.mass[slot] / Units.KCAL_PER_MOL;
      for (int axis = 0; axis < 3; axis++) {
        double velocity = centres[3 * owner[slot] + axis];
        sums[axis] += halfMass * velocity * velocity;
      }
    }
  }

  /**
   * How far a unit of strain moves an atom. The wrapped image of a pinned one goes with the cell.
   */
  private void findArm(int slot, Lattice lattice, double[] arm) {
    if (pinned[slot]) {
      Arrays.fill(arm, 0);
      lattice.translate(arm, 0, bodies.atoms.images(), 3 * slot, -1);
      return;
    }
    for (int axis = 0; axis < 3; axis++) {
      arm[axis] = centres[3 * owner[slot] + axis] - lattice.cell().origin()[axis];
    }
  }

  /** Moves the particles as a lattice is stretched by some factors. */
  void stretchPositions(Lattice lattice, double[] factors) {
    double[] positions = bodies.atoms.positions();
    average(positions);
    double[] arm = new double[3];
    for (int slot = 0; slot < owner.length; slot++) {
      findArm(slot, lattice, arm);
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * slot + axis] += (factors[axis] - 1) * arm[axis];
      }
    }
  }

  /** Slows the particles by half of what a stretch by some factors does. */
  void halfStretchVelocities(double[] factors) {
    double[] velocities = bodies.atoms.velocities();
    average(velocities);
    double x = 1 / Math.sqrt(factors[0]) - 1;
    double y = 1 / Math.sqrt(factors[1]) - 1;
    double z = 1 / Math.sqrt(factors[2]) - 1;
    for (int slot = 0; slot < owner.length; slot++) {
      int at = 3 * owner[slot];
      double moves = pinned[slot] ? 0 : 1;
      Vectors.add(
          velocities, 3 * slot, moves, x * centres[at], y * centres[at + 1], z * centres[at + 2]);
    }
  }
}
