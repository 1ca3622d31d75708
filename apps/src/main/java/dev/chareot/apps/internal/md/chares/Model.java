package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.ComputePlanner;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.decomposition.TermIndex;
import dev.chareot.apps.internal.md.dynamics.Physics;
import dev.chareot.apps.internal.md.dynamics.Timeline;
import dev.chareot.apps.internal.md.forces.Impulses;
import dev.chareot.apps.internal.md.forces.Mirrors;
import dev.chareot.apps.internal.md.nonbonded.Kernel;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.nonbonded.ScaledPairs;
import dev.chareot.apps.internal.md.pme.Mesh;
import dev.chareot.apps.internal.md.pme.MeshExclusions;
import dev.chareot.apps.internal.md.pme.Screening;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.Range;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constants of a run, which every chare reads and none carries.
 *
 * @param mesh null without PME, as are the held pairs
 * @param mirrors a cache, and the one part that changes
 */
record Model(
    Physics physics,
    double cutoff,
    PatchGrid grid,
    TermIndex terms,
    List<ComputeSpec> computes,
    Kernel kernel,
    @Nullable Mesh mesh,
    @Nullable HeldPairs heldPairs,
    Mirrors mirrors) {

  static Model plan(
      Job job,
      Simulation simulation,
      PatchGrid grid,
      List<AtomSet> atoms,
      Kernels.@Nullable Kind kind) {
    MolecularSystem system = simulation.system();
    NonbondedSettings settings = simulation.nonbonded();
    Physics physics = Physics.of(simulation);
    PairPotential potential = PairPotential.of(settings);
    Screening screening = potential.screening();
    List<BondedTerms> kinds = new ArrayList<>(physics.rigid().flexible());
    kinds.add(new ScaledPairs(system, potential, settings.scale14()));
    HeldPairs heldPairs = null;
    if (screening != null) {
      MeshExclusions corrections = MeshExclusions.of(system, settings, screening);
      kinds.add(HeldPairs.others(corrections, physics));
      heldPairs = HeldPairs.of(corrections, physics);
    }
    TermIndex terms = new TermIndex(kinds, system.groupLeader());
    Range near = physics.timeline().impulses().summedAs(Range.NEAR);
    DynamicsSettings dynamics = simulation.dynamics();
    double cycleFs = (dynamics.stepsPerCycle() - 1) * dynamics.timestepFs();
    Kernel kernel =
        Kernels.choose(
            kind, new NonbondedModel(system, settings, potential, grid, cycleFs, near), job::warn);
    return new Model(
        physics,
        settings.cutoff(),
        grid,
        physics.fixed().isEmpty() ? terms : withFixedAtoms(kinds, physics),
        ComputePlanner.plan(grid, atoms, terms, settings.cutoff(), job.processors()),
        kernel,
        screening == null
            ? null
            : Mesh.plan(simulation, screening, grid, job.processors(), kernel.mesh()),
        heldPairs,
        new Mirrors(grid.size()));
  }

  /**
   * The terms to evaluate in a system with fixed atoms. The computes are planned without regard to
   * this, because a checkpoint's chares must find the same plan on a restart.
   */
  private static TermIndex withFixedAtoms(List<BondedTerms> kinds, Physics physics) {
    Anchors anchors = physics.system().anchors();
    int[] leader = physics.system().groupLeader();
    if (anchors.fixedAtomsForces()) {
      return new TermIndex(
          Stream.concat(kinds.stream(), physics.rigid().amongFixed().stream()).toList(), leader);
    }
    return new TermIndex(kinds, leader, (terms, number) -> !anchors.fixesAll(terms, number));
  }

  Timeline timeline() {
    return physics.timeline();
  }

  Impulses impulses() {
    return timeline().impulses();
  }

  /** The mesh of a run that has one. */
  Mesh requireMesh() {
    return requireNonNull(mesh);
  }

  boolean usesMesh(int tick) {
    return mesh != null && timeline().demand(tick).covers(Range.FAR);
  }
}
