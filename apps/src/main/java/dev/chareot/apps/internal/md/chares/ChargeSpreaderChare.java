package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.forces.PmeForces;
import dev.chareot.apps.internal.md.pme.GridPlanes;
import dev.chareot.apps.internal.md.pme.PatchChargeGrid;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spreads one patch's charges on the PME grid, and interpolates its forces from the potential. */
@TypeTag("md.spreader-chare")
final class ChargeSpreaderChare extends PmeChare implements ChargeSpreader {
  /** The cost of each grid point that an atom touches, in nonbonded pairs. */
  private static final double PAIRS_PER_POINT = 0.4;

  @MemberTag(3)
  private final Gather<PatchPositions> input;

  @MemberTag(4)
  private final Gather<GridPlanes> answers;

  @MemberTag(5)
  private @Nullable PatchPositions atoms;

  @MemberTag(6)
  private EnergySum energySum = new EnergySum();

  private transient @Nullable PatchChargeGrid chargeGrid;

  ChargeSpreaderChare(ReadOnly<SimulationPlan> plan, ReadOnly<ChareRoutes> routes, int patch) {
    super(plan, routes);
    this.input = gather(1, this::spread);
    this.answers = gather(pmeGrid().slabsOf()[patch].length, this::interpolate);
  }

  @Override
  void begin(int step) {
    input.expect(step);
  }

  @Override
  protected double[] position() {
    return plan.get().grid().centre(index());
  }

  @Override
  public void positions(int step, PatchPositions snapshot) {
    input.add(step, plan.get().proxyPatches().of(step, snapshot));
  }

  @MemberTag(7)
  private void spread(int step, List<PatchPositions> inputs) {
    atoms = inputs.get(0);
    for (GridPlanes planes : chargeGrid(atoms).spread()) {
      routes.get().slabs().get(planes.slab()).charges(step, planes);
    }
    answers.expect(step);
  }

  @Override
  public void potential(int step, GridPlanes planes, EnergySum slabEnergy) {
    energySum.add(slabEnergy);
    answers.add(step, planes);
  }

  @MemberTag(8)
  private void interpolate(int step, List<GridPlanes> potential) {
    PatchPositions patch = requireNonNull(atoms);
    routes
        .get()
        .patches()
        .get(index())
        .pmeForces(new PmeForces(chargeGrid(patch).forces(potential), energySum));
    atoms = null;
    energySum = new EnergySum();
    finish(PAIRS_PER_POINT * Math.pow(pmeGrid().order(), 3) * patch.count());
  }

  private PatchChargeGrid chargeGrid(PatchPositions patch) {
    if (chargeGrid == null || !chargeGrid.serves(patch)) {
      chargeGrid = new PatchChargeGrid(pmeGrid(), patch, chargeGrid);
    }
    return chargeGrid;
  }
}
