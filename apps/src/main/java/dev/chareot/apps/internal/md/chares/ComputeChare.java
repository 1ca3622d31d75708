package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.NoForces;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calculates the forces of one {@link ComputeSpec}. Its pair and term lists are transient caches,
 * so it migrates in a few bytes.
 */
@TypeTag("md.compute-chare")
final class ComputeChare extends Chare implements Compute {
  /** The cost of receiving one patch's positions and sending its forces, in nonbonded pairs. */
  private static final double PAIRS_PER_INPUT = 300;

  @MemberTag(1)
  private ReadOnly<SimulationPlan> plan;

  @MemberTag(2)
  private final ReadOnly<ChareRoutes> routes;

  @MemberTag(3)
  private final int[] patches;

  @MemberTag(4)
  private final Gather<PatchPositions> inputs;

  private transient @Nullable ForceCalculation calculation;

  ComputeChare(ReadOnly<SimulationPlan> plan, ReadOnly<ChareRoutes> routes, int compute) {
    this.plan = plan;
    this.routes = routes;
    this.patches = plan.get().computes().get(compute).patches();
    this.inputs = gather(patches.length, this::evaluate);
  }

  @Override
  protected void onCreate() {
    inputs.expect(0);
  }

  @Override
  protected void onResume() {
    inputs.expect(currentStep());
  }

  @Override
  protected double[] position() {
    return plan.get().computes().get(index()).centre(plan.get().grid());
  }

  @Override
  public void positions(int step, PatchPositions snapshot) {
    int slot = 0;
    while (patches[slot] != snapshot.patch()) {
      slot++;
    }
    inputs.add(step, slot, plan.get().proxyPatches().of(step, snapshot));
  }

  @MemberTag(5)
  private void evaluate(int step, List<PatchPositions> snapshots) {
    ChareRoutes targets = routes.get();
    ForceCalculation.ForceSink toPatches =
        (input, share) ->
            targets
                .computesOf()
                .get(patches[input])
                .contribute(
                    step,
                    PatchForces.SumReducer.INSTANCE,
                    share,
                    targets.forcesTo().get(patches[input]));
    ForceRequest request = plan.get().schedule().request(step);
    double load = PAIRS_PER_INPUT * patches.length;
    if (request.covers(calculation().range())) {
      load += calculation().evaluate(step, snapshots, request, toPatches);
    } else {
      for (int input = 0; input < patches.length; input++) {
        toPatches.accept(input, new NoForces(snapshots.get(input)));
      }
    }
    declareLoad(load);
    if (step < plan.get().schedule().totalSteps()) {
      sync();
    }
  }

  @Override
  public void extend(ReadOnly<SimulationPlan> next) {
    plan = next;
    sync();
  }

  private ForceCalculation calculation() {
    if (calculation == null) {
      SimulationPlan constants = plan.get();
      ComputeSpec spec = constants.computes().get(index());
      if (spec instanceof ComputeSpec.Nonbonded nonbonded) {
        calculation = constants.kernel().newCalculation(nonbonded);
      } else {
        calculation = new BondedCalculation(constants, (ComputeSpec.Bonded) spec);
      }
    }
    return calculation;
  }
}
