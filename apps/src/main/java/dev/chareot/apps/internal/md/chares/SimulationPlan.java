package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.BondedTermIndex;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.dynamics.DynamicsModel;
import dev.chareot.apps.internal.md.dynamics.GlobalTerm;
import dev.chareot.apps.internal.md.dynamics.LennardJonesTail;
import dev.chareot.apps.internal.md.dynamics.StepSchedule;
import dev.chareot.apps.internal.md.forces.ProxyPatches;
import dev.chareot.apps.internal.md.forces.RespaSchedule;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.nonbonded.NonbondedKernel;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.nonbonded.OneFourPairs;
import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.pme.EwaldErfTable;
import dev.chareot.apps.internal.md.pme.PmeExclusionCorrections;
import dev.chareot.apps.internal.md.pme.PmeGrid;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.SimulationModel;
import dev.chareot.apps.internal.md.system.TailCorrection;
import dev.chareot.runtime.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constants and the decomposition of a run. Every chare reads them as a read-only value, so
 * none carries them when it migrates.
 *
 * @param pmeGrid null without PME
 * @param proxyPatches a cache, and the only part that changes
 */
record SimulationPlan(
    DynamicsModel dynamics,
    double cutoff,
    PatchGrid grid,
    BondedTermIndex terms,
    List<ComputeSpec> computes,
    NonbondedKernel kernel,
    @Nullable PmeGrid pmeGrid,
    List<GlobalTerm> globalTerms,
    ProxyPatches proxyPatches) {

  /** Each JVM derives the plan for itself, since that costs less than sending it. */
  static SimulationPlan plan(
      Job job, InitialDecomposition decomposition, KernelSelector.@Nullable Kind kind)
      throws Exception {
    SimulationModel simulation = decomposition.model();
    PatchGrid grid = decomposition.grid();
    MolecularSystem system = simulation.system();
    NonbondedSettings settings = simulation.nonbonded();
    DynamicsModel dynamics = DynamicsModel.of(simulation);
    PairPotential potential = PairPotential.of(settings);
    EwaldErfTable erfTable = potential.erfTable();
    List<BondedTerms> kinds = new ArrayList<>(dynamics.rigid().flexible());
    kinds.add(new OneFourPairs(system, potential, settings.scale14()));
    List<GlobalTerm> globalTerms = new ArrayList<>();
    if (erfTable != null) {
      PmeExclusionCorrections corrections = PmeExclusionCorrections.of(system, settings, erfTable);
      kinds.add(RigidPairCorrections.others(corrections, dynamics));
      globalTerms.add(RigidPairCorrections.of(corrections, dynamics));
    }
    if (settings.tailCorrection() != TailCorrection.NONE) {
      globalTerms.add(LennardJonesTail.of(system, settings));
    }
    Supplier<BondedTermIndex> allTerms = () -> new BondedTermIndex(kinds, system.groupLeader());
    boolean anyFixed = !dynamics.fixed().isEmpty();
    BondedTermIndex terms = anyFixed ? withFixedAtoms(kinds, dynamics) : allTerms.get();
    ForceRange near = dynamics.schedule().respa().summedAs(ForceRange.SHORT_RANGE);
    double cycleFs = (grid.stepsPerExchange() - 1) * simulation.dynamics().timestepFs();
    NonbondedKernel kernel =
        KernelSelector.choose(
            kind, new NonbondedModel(system, settings, potential, grid, cycleFs, near), job::warn);
    return new SimulationPlan(
        dynamics,
        settings.cutoff(),
        grid,
        terms,
        decomposition.computes(anyFixed ? allTerms : () -> terms),
        kernel,
        erfTable == null
            ? null
            : PmeGrid.plan(simulation, erfTable, grid, job.processors(), kernel.pmeKernel()),
        List.copyOf(globalTerms),
        new ProxyPatches(grid.size()));
  }

  /**
   * The terms to evaluate in a system with fixed atoms. The computes are planned from all the terms
   * instead, because a checkpoint's chares must find the same plan on a restart.
   */
  private static BondedTermIndex withFixedAtoms(List<BondedTerms> kinds, DynamicsModel dynamics) {
    ExternalConstraints externalConstraints = dynamics.system().externalConstraints();
    int[] leader = dynamics.system().groupLeader();
    if (externalConstraints.fixedAtomsForces()) {
      return new BondedTermIndex(
          Stream.concat(kinds.stream(), dynamics.rigid().amongFixed().stream()).toList(), leader);
    }
    return new BondedTermIndex(
        kinds, leader, (terms, number) -> !externalConstraints.fixesAll(terms, number));
  }

  /** The same plan, with the stages that follow its pause. */
  SimulationPlan continuedWith(List<ScriptStage> stages) {
    return new SimulationPlan(
        dynamics.continuedWith(stages),
        cutoff,
        grid,
        terms,
        computes,
        kernel,
        pmeGrid,
        globalTerms,
        proxyPatches);
  }

  StepSchedule schedule() {
    return dynamics.schedule();
  }

  RespaSchedule respa() {
    return schedule().respa();
  }

  /** The PME grid of a run that has one. */
  PmeGrid requirePmeGrid() {
    return requireNonNull(pmeGrid);
  }

  boolean usesPme(int runStep) {
    return pmeGrid != null && schedule().request(runStep).covers(ForceRange.LONG_RANGE);
  }
}
