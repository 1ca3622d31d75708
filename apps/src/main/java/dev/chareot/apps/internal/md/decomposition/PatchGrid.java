package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.bonded.ExtraTerms;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The spatial decomposition of a system into patches, which are numbered with the first direction
 * fastest. Patches scale with the cell.
 *
 * @param stepsPerExchange how often atoms change patch in dynamics: a whole number of cycles
 */
public record PatchGrid(
    List<PatchAxis> axes,
    Shape shape,
    CellLattice lattice,
    GridGeometry geometry,
    int stepsPerExchange) {
  /** With a barostat, patches leave room for the cell to shrink by this factor. */
  public static final double SHRINKAGE = 1.06;

  /**
   * The usual length of a bond to hydrogen, in Å. Hydrogens stay in their heavy atom's patch, so
   * they can be this far outside it.
   */
  private static final double MIN_GROUP_RADIUS = 1.1;

  /** How much a bond to hydrogen may stretch, in Å. */
  private static final double BOND_STRETCH = 0.15;

  /**
   * The most travel that is allowed for in a cycle, in Å. Over a long cycle atoms diffuse, and get
   * nowhere near as far as their speed would take them.
   */
  private static final double MAX_TRAVEL = 6;

  /**
   * Wide patches keep their atoms for up to this long, in fs. Any longer, and the kernel's clusters
   * would drift apart.
   */
  private static final double MAX_FS_PER_EXCHANGE = 80;

  /**
   * This is limited so that a lower {@code stepsPerCycle} always helps a system with fast atoms.
   */
  private static final int MAX_CYCLES_PER_EXCHANGE = 4;

  /** The reach is limited because a patch's number of computes grows as its cube. */
  private static final int MAX_REACH = 4;

  /** A speed that no heavy atom reaches near room temperature, in Å/fs. */
  private static final double TOP_SPEED = 0.03;

  /** No bonded term spans more than this, in Å, so its atoms are always in adjacent patches. */
  private static final double MIN_SIDE = 7.5;

  /** Halved patches leave room for an extra bond to stretch by this much, in Å. */
  private static final double EXTRA_STRETCH = 2;

  /**
   * Up to this many processors can share a patch by splitting its computes. That costs less than
   * smaller patches, whose short pair-list rows slow the kernel.
   */
  private static final int MAX_PROCESSORS_PER_PATCH = 4;

  /** A sparse system gets larger patches, so that their number is bounded by its atoms. */
  private static final int MIN_ATOMS_PER_PATCH = 20;

  /**
   * With few processors, patches are widened to this many atoms, which gives longer pair-list rows
   * and fewer messages.
   */
  private static final int PREFERRED_ATOMS_PER_PATCH = 750;

  private static final int MIN_COARSE_COUNT = 3;

  /** Patches are widened further, up to this many atoms, while each processor still has several. */
  private static final double MAX_ATOMS_PER_PATCH = 2000;

  private static final double MIN_PATCHES_PER_PROCESSOR = 3;

  /** All machines with up to this many processors get the same patches. */
  private static final int FEW_PROCESSORS = 4;

  /** Widening a patch beyond this, in Å, gains no more speed. */
  private static final double MAX_USEFUL_SIDE = 28;

  private static final int ALWAYS_ALLOWED_PATCHES = 64;
  private static final double GROWTH = 1.25;

  public static PatchGrid choose(Simulation simulation, int processors) {
    int atoms = simulation.system().atoms().count();
    double most = Math.max(ALWAYS_ALLOWED_PATCHES, atoms / MIN_ATOMS_PER_PATCH);
    double gap = neededGap(simulation, 1);
    List<PatchAxis> axes = cut(simulation, gap, 0);
    while (patches(axes) > most) {
      gap *= GROWTH;
      axes = cut(simulation, gap, 0);
    }
    List<PatchAxis> coarse = coarsen(axes, atoms);
    if (processors <= MAX_PROCESSORS_PER_PATCH * patches(coarse)) {
      double toShare = MIN_PATCHES_PER_PROCESSOR * Math.max(FEW_PROCESSORS, processors);
      axes = enlarge(coarse, Math.max(atoms / MAX_ATOMS_PER_PATCH, toShare));
    }
    for (int halved = 1; halved <= 3; halved++) {
      List<PatchAxis> finer = cut(simulation, gap, halved);
      if (processors > MAX_PROCESSORS_PER_PATCH * patches(axes) && patches(finer) <= most) {
        axes = finer;
      }
    }
    if (axes.stream().anyMatch(axis -> axis.reach() > MAX_REACH)) {
      throw new BadInputException(
          "cutoff, pairlistdist and margin make atoms reach across more than %d periodic cells; lower them"
              .formatted(MAX_REACH));
    }
    return new PatchGrid(
        axes,
        Shape.of(axes.stream().mapToInt(PatchAxis::count).toArray()),
        new CellLattice(simulation.system().cell()),
        GridGeometry.of(simulation.system().cell()),
        stepsPerExchange(simulation, axes));
  }

  /**
   * An exchange costs about as much as a step's pair forces, so patches that have room for the
   * travel of several cycles exchange atoms only that often.
   */
  private static int stepsPerExchange(Simulation simulation, List<PatchAxis> axes) {
    DynamicsSettings dynamics = simulation.dynamics();
    double narrowest = axes.stream().mapToDouble(PatchAxis::side).min().orElseThrow();
    int cycles = 1;
    while (cycles < MAX_CYCLES_PER_EXCHANGE
        && (cycles + 1) * dynamics.timestepFs() * dynamics.stepsPerCycle() <= MAX_FS_PER_EXCHANGE
        && neededGap(simulation, cycles + 1) <= narrowest) {
      cycles++;
    }
    return cycles * dynamics.stepsPerCycle();
  }

  /**
   * The gap needed between patches that do not interact: the cutoff, plus room on both sides for a
   * migration group and its travel in some cycles.
   */
  private static double neededGap(Simulation simulation, int cycles) {
    NonbondedSettings nonbonded = simulation.nonbonded();
    DynamicsSettings dynamics = simulation.dynamics();
    double travel = TOP_SPEED * dynamics.timestepFs() * dynamics.stepsPerCycle();
    double asked = (nonbonded.pairListDistance() - nonbonded.cutoff()) / 2;
    double listed = nonbonded.cutoff() + 2 * cycles * Math.min(MAX_TRAVEL, Math.max(asked, travel));
    boolean piston = simulation.stages().stream().anyMatch(PatchGrid::mayShrinkCell);
    double gap =
        Math.max(leastSide(simulation), listed + 2 * groupRadius(simulation) + dynamics.margin());
    return piston ? SHRINKAGE * gap : gap;
  }

  /** Either end of a bonded term may be a lone pair's host, which lies further from its leader. */
  private static double leastSide(Simulation simulation) {
    return simulation.system().lonePairs().count() == 0
        ? MIN_SIDE
        : MIN_SIDE + 2 * (groupRadius(simulation) - MIN_GROUP_RADIUS - BOND_STRETCH);
  }

  private static boolean mayShrinkCell(ScriptStage stage) {
    return stage instanceof ScriptStage.Pause
        || (stage instanceof ScriptStage.Run run && run.conditions().piston() != null);
  }

  private static double groupRadius(Simulation simulation) {
    int[] leader = simulation.system().migrationLeaders();
    double[] positions = simulation.positions();
    CellLattice lattice = new CellLattice(simulation.system().cell());
    double radius = MIN_GROUP_RADIUS;
    double[] apart = new double[3];
    for (int atom = 0; atom < leader.length; atom++) {
      lattice.minimumImage(positions, 3 * leader[atom], positions, 3 * atom, apart);
      radius = Math.max(radius, VectorMath.norm(apart));
    }
    return radius + BOND_STRETCH;
  }

  /** Widens patches that a short cutoff would leave with few atoms. */
  private static List<PatchAxis> coarsen(List<PatchAxis> axes, int atoms) {
    double kept = Math.cbrt(atoms / (PREFERRED_ATOMS_PER_PATCH * patches(axes)));
    return axes.stream()
        .map(axis -> axis.atMost(Math.max(MIN_COARSE_COUNT, (int) (kept * axis.count()))))
        .toList();
  }

  /**
   * Widens patches by removing one at a time from the axis where they are narrowest, as long as at
   * least {@code fewest} remain.
   */
  private static List<PatchAxis> enlarge(List<PatchAxis> start, double fewest) {
    List<PatchAxis> axes = new ArrayList<>(start);
    while (true) {
      PatchAxis narrowest = Collections.min(axes, Comparator.comparingDouble(PatchAxis::side));
      double fewer = patches(axes) / narrowest.count() * (narrowest.count() - 1);
      if (narrowest.side() >= MAX_USEFUL_SIDE || fewer < fewest) {
        return List.copyOf(axes);
      }
      axes.set(axes.indexOf(narrowest), narrowest.atMost(narrowest.count() - 1));
    }
  }

  private static List<PatchAxis> cut(Simulation simulation, double gap, int halvedAxes) {
    double extra = ExtraTerms.longestSpan(simulation.system().bonded());
    double forExtra = extra == 0 ? 0 : extra + EXTRA_STRETCH + 2 * groupRadius(simulation);
    double halved = Math.max(Math.max(leastSide(simulation), gap / 2), Math.min(gap, forExtra));
    return IntStream.range(0, 3)
        .mapToObj(axis -> cutAxis(simulation, axis, gap, axis < halvedAxes ? halved : gap))
        .toList();
  }

  private static PatchAxis cutAxis(Simulation simulation, int axis, double gap, double side) {
    PeriodicCell cell = simulation.system().cell();
    if (cell.periodic(axis)) {
      double length = 1 / VectorMath.norm(cell.reciprocal(axis));
      return PatchAxis.cut(-length / 2, length, true, gap, side);
    }
    AxisProjection projection = GridGeometry.of(cell).projection(axis, CellLattice.UNSCALED);
    double[] positions = simulation.positions();
    DoubleSummaryStatistics extent =
        IntStream.range(0, positions.length / 3)
            .mapToDouble(atom -> projection.project(positions, atom))
            .summaryStatistics();
    return PatchAxis.cut(extent.getMin(), extent.getMax() - extent.getMin(), false, gap, side);
  }

  private static double patches(List<PatchAxis> axes) {
    return (double) axes.get(0).count() * axes.get(1).count() * axes.get(2).count();
  }

  public int size() {
    return shape.size();
  }

  public double[] centre(int patch) {
    int[] at = shape.coordinatesOf(patch);
    return geometry.point(
        IntStream.range(0, 3).mapToDouble(axis -> axes.get(axis).centre(at[axis])).toArray());
  }

  /** A patch's centre in a cell that has been scaled along x, y and z. */
  public double[] centre(int patch, double[] cellScale) {
    double[] centre = centre(patch);
    double[] origin = geometry.origin();
    Arrays.setAll(centre, axis -> origin[axis] + cellScale[axis] * (centre[axis] - origin[axis]));
    return centre;
  }

  /**
   * Finds the slot of an atom that is so far outside its patch that it could miss an interaction.
   */
  public OptionalInt strayAtom(int patch, double[] positions, double[] cellScale, double cutoff) {
    int[] at = shape.coordinatesOf(patch);
    for (int axis = 0; axis < 3; axis++) {
      PatchAxis cut = axes.get(axis);
      AxisProjection projection = geometry.projection(axis, cellScale);
      double reach = cutoff * Math.max(1, VectorMath.norm(projection.direction()));
      double lowest = cut.centre(at[axis]) - cut.maxDistanceFromCentre(at[axis], -1, reach);
      double highest = cut.centre(at[axis]) + cut.maxDistanceFromCentre(at[axis], 1, reach);
      OptionalInt stray = projection.firstOutside(positions, lowest, highest);
      if (stray.isPresent()) {
        return stray;
      }
    }
    return OptionalInt.empty();
  }

  /** The patch at an offset from another, unless that is beyond an open axis's end. */
  public OptionalInt neighbour(int patch, int[] offset) {
    int[] at = shape.coordinatesOf(patch);
    for (int axis = 0; axis < 3; axis++) {
      at[axis] = axes.get(axis).wrap(at[axis] + offset[axis]);
      if (at[axis] == PatchAxis.OUTSIDE) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(shape.indexOf(at));
  }

  /**
   * The distinct patches at offsets from {@code least} to 1 along each axis, including the patch
   * itself, in ascending order.
   */
  public int[] block(int patch, int least) {
    return offsets(new int[] {least, least, least}, new int[] {1, 1, 1}).stream()
        .flatMapToInt(offset -> neighbour(patch, offset).stream())
        .distinct()
        .sorted()
        .toArray();
  }

  /**
   * The half shell of neighbours: the zero offset, and one of each pair of opposite offsets within
   * reach.
   */
  List<int[]> halfShell() {
    int[] most = axes.stream().mapToInt(PatchAxis::reach).toArray();
    List<int[]> all = offsets(Arrays.stream(most).map(reach -> -reach).toArray(), most);
    return all.subList(all.size() / 2, all.size());
  }

  private static List<int[]> offsets(int[] least, int[] most) {
    List<int[]> offsets = new ArrayList<>();
    for (int z = least[2]; z <= most[2]; z++) {
      for (int y = least[1]; y <= most[1]; y++) {
        for (int x = least[0]; x <= most[0]; x++) {
          offsets.add(new int[] {x, y, z});
        }
      }
    }
    return offsets;
  }
}
