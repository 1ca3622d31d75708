package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Decides which patch owns each atom. A hydrogen goes wherever its heavy atom does. */
public final class AtomOwnership {
  private AtomOwnership() {}

  /** The atoms of each patch at the start, wrapped into the cell with their groups whole. */
  public static List<AtomSet> atStart(Simulation simulation, PatchGrid grid) {
    int[] leader = simulation.system().groupLeader();
    double[] given = simulation.positions();
    double[] wrapped = new double[given.length];
    int[] owner = new int[leader.length];
    int[] patch = new int[3];
    for (int atom = 0; atom < leader.length; atom++) {
      for (int axis = 0; axis < 3; axis++) {
        PatchAxis cut = grid.axes().get(axis);
        double anchor = given[3 * leader[atom] + axis];
        double apart =
            simulation.system().cell().nearestImage(given[3 * atom + axis] - anchor, axis);
        int unwrapped = cut.patchAt(anchor);
        wrapped[3 * atom + axis] = anchor + apart + cut.shiftIntoCell(unwrapped);
        patch[axis] = cut.wrap(unwrapped);
      }
      owner[atom] = grid.shape().indexOf(patch);
    }
    int[] ids = IntStream.range(0, leader.length).toArray();
    return new AtomSet(ids, wrapped, simulation.velocities()).partition(owner, grid.size());
  }

  /**
   * Deals a patch's atoms among the patches around it, wrapping those that leave the cell. An atom
   * goes at most one patch along each axis, which the check on its leash makes safe.
   *
   * @param block the patch and its neighbours, in ascending order
   */
  public static List<AtomSet> afterCycle(
      AtomSet atoms, int home, int[] block, PatchGrid grid, int[] leader) {
    SlotIndex slots = SlotIndex.of(atoms.ids());
    double[] positions = atoms.positions();
    double[] wrapped = positions.clone();
    int[] from = grid.shape().coordinatesOf(home);
    int[] patch = new int[3];
    int[] part = new int[atoms.count()];
    for (int slot = 0; slot < part.length; slot++) {
      int anchor = slots.slotOf(leader[atoms.ids()[slot]]);
      for (int axis = 0; axis < 3; axis++) {
        PatchAxis cut = grid.axes().get(axis);
        int unwrapped =
            from[axis] + Integer.signum(cut.patchAt(positions[3 * anchor + axis]) - from[axis]);
        wrapped[3 * slot + axis] += cut.shiftIntoCell(unwrapped);
        patch[axis] = cut.wrap(unwrapped);
      }
      part[slot] = Arrays.binarySearch(block, grid.shape().indexOf(patch));
    }
    return new AtomSet(atoms.ids(), wrapped, atoms.velocities()).partition(part, block.length);
  }
}
