package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides which patch owns each atom. A hydrogen goes wherever its heavy atom does, and a lone pair
 * and its hosts go together.
 */
public final class AtomOwnership {
  private AtomOwnership() {}

  /**
   * Assigns the initial atoms to patches. Each migration group is wrapped into the cell as a whole.
   */
  public static List<AtomSet> atStart(Simulation simulation, PatchGrid grid) {
    int[] leader = simulation.system().migrationLeaders();
    double[] given = simulation.positions();
    double[] wrapped = given.clone();
    int[] images = new int[given.length];
    int[] owner = new int[leader.length];
    for (int axis = 0, stride = 1; axis < 3; stride *= grid.axes().get(axis++).count()) {
      PatchAxis cut = grid.axes().get(axis);
      AxisProjection projection = grid.geometry().projection(axis, CellLattice.UNSCALED);
      for (int atom = 0; atom < leader.length; atom++) {
        double leaderCoordinate = projection.project(given, leader[atom]);
        double apart = projection.project(given, atom) - leaderCoordinate;
        int unwrapped = cut.patchAt(leaderCoordinate);
        int image = cut.imageOf(unwrapped) + cut.periodsIn(apart);
        images[3 * atom + axis] = image;
        grid.lattice().translate(wrapped, 3 * atom, axis, -image);
        owner[atom] += stride * cut.wrap(unwrapped);
      }
    }
    int[] ids = IntStream.range(0, leader.length).toArray();
    return new AtomSet(ids, wrapped, simulation.velocities(), images).partition(owner, grid.size());
  }

  /**
   * Divides a patch's atoms among itself and its neighbours at the end of a cycle, wrapping those
   * that leave the cell. An atom moves at most one patch along each axis, which is safe because
   * {@link PatchGrid#strayAtom} stops the run before any could go further.
   *
   * @param block the patch and its neighbours, in ascending order
   */
  public static List<AtomSet> redistribute(
      AtomSet atoms, double[] cellScale, int home, int[] block, PatchGrid grid, int[] leader) {
    SlotIndex slots = SlotIndex.of(atoms.ids());
    CellLattice lattice = grid.lattice().scaled(cellScale);
    double[] wrapped = atoms.positions().clone();
    int[] images = atoms.images().clone();
    int[] from = grid.shape().coordinatesOf(home);
    int[] owner = new int[atoms.count()];
    for (int axis = 0, stride = 1; axis < 3; stride *= grid.axes().get(axis++).count()) {
      PatchAxis cut = grid.axes().get(axis);
      AxisProjection projection = grid.geometry().projection(axis, cellScale);
      for (int slot = 0; slot < owner.length; slot++) {
        double leaderCoordinate =
            projection.project(atoms.positions(), slots.slotOf(leader[atoms.ids()[slot]]));
        int patch = from[axis] + Integer.signum(cut.patchAt(leaderCoordinate) - from[axis]);
        if (patch != from[axis]) {
          images[3 * slot + axis] += cut.imageOf(patch);
          lattice.translate(wrapped, 3 * slot, axis, -cut.imageOf(patch));
          patch = cut.wrap(patch);
        }
        owner[slot] += stride * patch;
      }
    }
    Arrays.setAll(owner, slot -> Arrays.binarySearch(block, owner[slot]));
    return new AtomSet(atoms.ids(), wrapped, atoms.velocities(), images, atoms.lineStartForces())
        .partition(owner, block.length);
  }
}
