package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.BondedTermIndex;
import dev.chareot.apps.internal.md.decomposition.ComputePlanner;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SimulationModel;
import dev.chareot.apps.internal.setup.LeaderItems;
import dev.chareot.apps.internal.setup.LeaderOnly;
import dev.chareot.runtime.Job;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that a run takes from its input: the model, and whatever depends on the initial positions.
 * The leader works each out, and every JVM's setup must ask for them in the same order.
 */
final class InitialDecomposition {
  /** An id, a position, a velocity and three image counts. */
  private static final long ATOM_BYTES = 4 * Integer.BYTES + 6 * Double.BYTES;

  private final Job job;
  private final Outline outline;
  private final LeaderOnly<List<AtomSet>> atoms;

  private record Outline(SimulationModel model, PatchGrid grid, double[] strainRate) {
    static Outline of(Simulation simulation, int processors) {
      return new Outline(
          simulation.model(),
          PatchGrid.choose(simulation, processors),
          simulation.start().strainRate());
    }
  }

  /** Cuts a simulation into patches. Only the leader calls {@code simulation}. */
  InitialDecomposition(Job job, Supplier<Simulation> simulation) throws Exception {
    this.job = job;
    this.outline =
        job.fromLeader(Outline.class, () -> Outline.of(simulation.get(), job.processors()));
    this.atoms = new LeaderOnly<>(() -> AtomOwnership.atStart(simulation.get(), grid()));
  }

  SimulationModel model() {
    return outline.model();
  }

  PatchGrid grid() {
    return outline.grid();
  }

  double[] strainRate() {
    return outline.strainRate();
  }

  /** Plans the computes. Only the leader calls {@code terms}. */
  List<ComputeSpec> computes(Supplier<BondedTermIndex> terms) throws Exception {
    return List.of(job.fromLeader(ComputeSpec[].class, () -> planComputes(terms.get())));
  }

  private ComputeSpec[] planComputes(BondedTermIndex terms) {
    double cutoff = model().nonbonded().cutoff();
    return ComputePlanner.plan(grid(), atoms.get(), terms, cutoff, job.processors())
        .toArray(ComputeSpec[]::new);
  }

  /** Each patch's first atoms. */
  LeaderItems<AtomSet> patchAtoms() {
    long bytes = ATOM_BYTES * model().system().atoms().count();
    return new LeaderItems<>(
        job, AtomSet[].class, grid().size(), bytes, patch -> atoms.get().get(patch));
  }

  /** Lets go of the leader's copy of the atoms, once the patches have theirs. */
  void releaseAtoms() {
    atoms.release();
  }
}
