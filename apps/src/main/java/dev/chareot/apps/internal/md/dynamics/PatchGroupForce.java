package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;

/**
 * One patch's part in a {@link GroupForce}. The patches add up their shares of the centre of mass
 * in fixed point, so it is the same in any order, and each then works out the force for itself.
 */
public final class PatchGroupForce {
  /** This resolves 10⁻¹¹ Å, and leaves room for a centre that is 10⁸ Å away. */
  private static final double UNITS_PER_LENGTH = 0x1p36;

  private final DynamicsModel dynamics;
  private final GroupForce group;
  private final AtomSet atoms;

  /** Two entries for each member in the patch: its slot, and its index in the group. */
  private final int[] members;

  public PatchGroupForce(DynamicsModel dynamics, GroupForce group, AtomSet atoms) {
    this.dynamics = dynamics;
    this.group = group;
    this.atoms = atoms;
    this.members = AtomSet.locate(atoms.ids(), group.atoms());
  }

  /** The patch's share of the group's unwrapped centre of mass. */
  public long[] shareOfCentre(double[] cellScale) {
    CellLattice lattice = dynamics.lattice().scaled(cellScale);
    long[] centre = new long[3];
    double[] position = new double[3];
    for (int i = 0; i < members.length; i += 2) {
      System.arraycopy(atoms.positions(), 3 * members[i], position, 0, 3);
      lattice.translate(position, 0, atoms.images(), 3 * members[i], 1);
      for (int axis = 0; axis < 3; axis++) {
        centre[axis] +=
            Math.round(UNITS_PER_LENGTH * group.shares()[members[i + 1]] * position[axis]);
      }
    }
    return centre;
  }

  /**
   * Adds the forces, the reading, and the virial that is missed by counting the forces at the
   * wrapped positions.
   *
   * @param centre the sum of every patch's {@link #shareOfCentre}
   */
  public void addTo(ForceSum sum, int step, long[] centre, double[] cellScale) {
    GroupForce.Reading reading =
        group.evaluate(
            step, Arrays.stream(centre).mapToDouble(x -> x / UNITS_PER_LENGTH).toArray());
    CellLattice lattice = dynamics.lattice().scaled(cellScale);
    double[] force = reading.force();
    long[] components = sum.components(ForceRange.BONDED);
    double[] shift = new double[3];
    double[] virial = new double[3];
    for (int i = 0; i < members.length; i += 2) {
      double part = group.shares()[members[i + 1]];
      sum.add(components, members[i], part * force[0], part * force[1], part * force[2]);
      Arrays.fill(shift, 0);
      lattice.translate(shift, 0, atoms.images(), 3 * members[i], 1);
      VectorMath.add(
          virial, 0, part, force[0] * shift[0], force[1] * shift[1], force[2] * shift[2]);
    }
    sum.energySum().addVirial(virial);
    if (members.length > 0) {
      sum.energySum().setGroupForce(reading);
    }
  }
}
