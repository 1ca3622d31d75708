package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.Demand;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.NoForces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out some of the forces. Its lists are caches, so it moves in a few bytes. */
@TypeTag("md.compute-chare")
final class ComputeChare extends Chare implements Compute {
  /** The cost of taking a patch's positions and answering, in nonbonded pairs. */
  private static final double PAIRS_PER_INPUT = 300;

  @MemberTag(1)
  private final ReadOnly<Model> model;

  @MemberTag(2)
  private final ReadOnly<Wiring> wiring;

  @MemberTag(3)
  private final int[] patches;

  @MemberTag(4)
  private final Gather<Snapshot> inputs;

  private transient @Nullable ForceWork work;

  ComputeChare(ReadOnly<Model> model, ReadOnly<Wiring> wiring, int compute) {
    this.model = model;
    this.wiring = wiring;
    this.patches = model.get().computes().get(compute).patches();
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
    return model.get().computes().get(index()).centre(model.get().grid());
  }

  @Override
  public void positions(int step, Snapshot snapshot) {
    int slot = 0;
    while (patches[slot] != snapshot.patch()) {
      slot++;
    }
    inputs.add(step, slot, model.get().mirrors().of(step, snapshot));
  }

  @MemberTag(5)
  private void evaluate(int step, List<Snapshot> snapshots) {
    Wiring routes = wiring.get();
    ForceWork.Sink toPatches =
        (input, share) ->
            routes
                .computesOf()
                .get(patches[input])
                .contribute(
                    step, Forces.Summing.INSTANCE, share, routes.forcesTo().get(patches[input]));
    Demand demand = model.get().timeline().demand(step);
    double load = PAIRS_PER_INPUT * patches.length;
    if (demand.covers(work().range())) {
      load += work().evaluate(step, snapshots, demand, toPatches);
    } else {
      for (int input = 0; input < patches.length; input++) {
        toPatches.accept(input, new NoForces(snapshots.get(input)));
      }
    }
    declareLoad(load);
    if (step < model.get().timeline().ticks()) {
      sync();
    }
  }

  private ForceWork work() {
    if (work == null) {
      Model run = model.get();
      ComputeSpec spec = run.computes().get(index());
      work =
          spec instanceof ComputeSpec.Nonbonded nonbonded
              ? run.kernel().newWork(nonbonded)
              : new BondedWork(run, (ComputeSpec.Bonded) spec);
    }
    return work;
  }
}
