package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.pme.GridPlanes;
import dev.chareot.apps.internal.md.pme.ReciprocalSpaceSolver;
import dev.chareot.apps.internal.md.pme.SlabFft;
import dev.chareot.apps.internal.md.pme.TransposeBlock;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Owns some planes of the PME grid and, between the two transposes, some sheets of its spectrum.
 */
@TypeTag("md.slab-chare")
final class PmeSlabChare extends PmeChare implements PmeSlab {
  /** The cost of a grid point, in nonbonded pairs. */
  private static final int PAIRS_PER_POINT = 3;

  @MemberTag(3)
  private final Gather<GridPlanes> fromPatches;

  @MemberTag(4)
  private final Gather<TransposeBlock> forward;

  @MemberTag(5)
  private final Gather<TransposeBlock> backward;

  @MemberTag(6)
  private List<GridPlanes> charges = List.of();

  @MemberTag(7)
  private EnergySum energySum = new EnergySum();

  private transient @Nullable SlabFft fft;
  private transient @Nullable ReciprocalSpaceSolver solver;

  PmeSlabChare(ReadOnly<SimulationPlan> plan, ReadOnly<ChareRoutes> routes, int slab) {
    super(plan, routes);
    this.fromPatches = gather(pmeGrid().patchesOf()[slab].length, this::transform);
    this.forward = gather(pmeGrid().slabs(), this::solve);
    this.backward = gather(pmeGrid().slabs(), this::returnPotential);
  }

  @Override
  void begin(int step) {
    fromPatches.expect(step);
  }

  @Override
  protected double[] position() {
    return pmeGrid().centre(index());
  }

  @Override
  public void charges(int step, GridPlanes part) {
    fromPatches.add(step, Arrays.binarySearch(pmeGrid().patchesOf()[index()], part.patch()), part);
  }

  @MemberTag(8)
  private void transform(int step, List<GridPlanes> parts) {
    charges = new ArrayList<>(parts);
    for (TransposeBlock block : fft().forward(charges)) {
      routes.get().slabs().get(block.sheetOwner()).forwardTranspose(step, block);
    }
    forward.expect(step);
  }

  @Override
  public void forwardTranspose(int step, TransposeBlock block) {
    forward.add(step, block.planeOwner(), block);
  }

  @MemberTag(10)
  private void solve(int step, List<TransposeBlock> blocks) {
    if (solver == null) {
      solver = new ReciprocalSpaceSolver(pmeGrid(), index());
    }
    energySum = solver.solve(blocks, plan.get().schedule().request(step).virial());
    for (TransposeBlock block : blocks) {
      routes.get().slabs().get(block.planeOwner()).backwardTranspose(step, block);
    }
    backward.expect(step);
  }

  @Override
  public void backwardTranspose(int step, TransposeBlock block) {
    backward.add(step, block.sheetOwner(), block);
  }

  /**
   * Sends the potential back to the spreaders. The slab's energy goes with the first message, so
   * that it needs no reduction of its own.
   */
  @MemberTag(9)
  private void returnPotential(int step, List<TransposeBlock> blocks) {
    fft().backward(blocks, charges);
    EnergySum none = new EnergySum();
    for (GridPlanes part : charges) {
      routes.get().spreaders().get(part.patch()).potential(step, part, energySum);
      energySum = none;
    }
    charges = List.of();
    finish((double) PAIRS_PER_POINT * fft().size());
  }

  private SlabFft fft() {
    if (fft == null) {
      fft = new SlabFft(pmeGrid(), index());
    }
    return fft;
  }
}
