package dev.chareot.apps.internal.md.pme;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.PatchAxis;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.SimulationModel;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The constants of the PME grid, and its decomposition into slabs.
 *
 * @param points the grid's size along a, b and c
 * @param coulomb the Coulomb constant over the dielectric
 * @param inverseModuli for each direction and frequency, one over the squared B-spline modulus
 * @param slabsOf for each patch, the slabs that its atoms can reach, in ascending order
 * @param patchesOf for each slab, the patches that can reach it, in ascending order
 */
public record PmeGrid(
    int[] points,
    int order,
    double beta,
    double coulomb,
    double[] charge,
    CellLattice lattice,
    double[][] inverseModuli,
    int[][] slabsOf,
    int[][] patchesOf,
    PmeKernel kernel) {

  /**
   * Slabs are fewer than processors, because the FFTs are a small part of a step and the
   * transposes' messages grow as the square of the number of slabs.
   */
  private static final int PROCESSORS_PER_SLAB = 8;

  private static final int MIN_SLABS = 4;

  /**
   * Slabs also grow in number with the patches, so that those of a large system on a small machine
   * still fit the cache.
   */
  private static final int PATCHES_PER_SLAB = 32;

  public static PmeGrid plan(
      SimulationModel simulation,
      EwaldErfTable erfTable,
      PatchGrid grid,
      int processors,
      PmeKernel kernel) {
    NonbondedSettings nonbonded = simulation.nonbonded();
    PmeSettings pme = requireNonNull(nonbonded.pme());
    int[] points = pme.grid();
    int wanted = Math.max(processors / PROCESSORS_PER_SLAB, grid.size() / PATCHES_PER_SLAB);
    int slabs = Math.min(Math.max(MIN_SLABS, wanted), Math.min(points[0], points[2]));
    int[][] slabsOf = new int[grid.size()][];
    Arrays.setAll(slabsOf, patch -> slabsInReach(grid, patch, nonbonded.cutoff(), pme, slabs));
    int[][] patchesOf = new int[slabs][];
    Arrays.setAll(patchesOf, slab -> patchesReaching(slab, slabsOf));
    double[][] inverseModuli = new double[3][];
    Arrays.setAll(inverseModuli, axis -> BSplines.inverseModuli(pme.order(), points[axis]));
    return new PmeGrid(
        points,
        pme.order(),
        erfTable.beta(),
        PhysicalConstants.COULOMB / nonbonded.dielectric(),
        simulation.system().atoms().charge(),
        grid.lattice(),
        inverseModuli,
        slabsOf,
        patchesOf,
        kernel);
  }

  private static int[] slabsInReach(
      PatchGrid grid, int patch, double cutoff, PmeSettings pme, int slabs) {
    PatchAxis cut = grid.axes().get(2);
    int at = grid.shape().coordinatesOf(patch)[2];
    int planes = pme.grid()[2];
    double centre = (at + 0.5) / cut.count() * planes;
    // One plane more on each side covers rounding.
    double reach = cut.maxDistanceFromCentre(at, 1, cutoff) / cut.period() * planes + 1;
    return IntStream.range((int) Math.floor(centre - reach), (int) (centre + reach) + pme.order())
        .map(plane -> owner(Math.floorMod(plane, planes), planes, slabs))
        .distinct()
        .sorted()
        .toArray();
  }

  private static int[] patchesReaching(int slab, int[][] slabsOf) {
    return IntStream.range(0, slabsOf.length)
        .filter(patch -> Arrays.binarySearch(slabsOf[patch], slab) >= 0)
        .toArray();
  }

  private static int owner(int item, int items, int slabs) {
    return ((item + 1) * slabs - 1) / items;
  }

  public int slabs() {
    return patchesOf.length;
  }

  /** The slab that owns a plane. The plane's number may lie outside the cell. */
  int slabOf(int plane) {
    return owner(Math.floorMod(plane, points[2]), points[2], slabs());
  }

  /** A slab's first plane. Its planes end where the next slab's start. */
  int firstPlane(int slab) {
    return slab * points[2] / slabs();
  }

  /**
   * A slab's first sheet, or frequency along a, after the transpose. Its sheets end where the next
   * slab's start.
   */
  int firstSheet(int slab) {
    return slab * points[0] / slabs();
  }

  /**
   * The number of frequencies along b that are stored. Charges are real, so the rest are their
   * complex conjugates.
   */
  int halfSpectrum() {
    return points[1] / 2 + 1;
  }

  /** The middle of a slab, in the initial cell. */
  public double[] centre(int slab) {
    double along = (slab + 0.5) / slabs() - 0.5;
    return VectorMath.plus(lattice.cell().origin(), along, lattice.cell().vector(2));
  }
}
