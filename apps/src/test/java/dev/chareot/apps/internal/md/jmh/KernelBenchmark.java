package dev.chareot.apps.internal.md.jmh;

import dev.chareot.apps.internal.md.constraints.ConstraintSolver;
import dev.chareot.apps.internal.md.constraints.RigidGroups;
import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.BondedTermIndex;
import dev.chareot.apps.internal.md.decomposition.ClusterOrder;
import dev.chareot.apps.internal.md.decomposition.ComputePlanner;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.nonbonded.NonbondedKernel;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.pme.PatchChargeGrid;
import dev.chareot.apps.internal.md.pme.PmeGrid;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each kernel over a whole system, on one thread, with no runtime. Run by benchmarks/kernels. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
public class KernelBenchmark {
  private static final ForceRequest FORCES_ONLY =
      new ForceRequest(ForceRange.LONG_RANGE, false, false);

  /** A configuration with PME and rigid bonds. */
  @Param("../shared/md/dhfr/pme.namd")
  public String config;

  private final List<PatchPositions> patches = new ArrayList<>();
  private final List<ComputeSpec.Nonbonded> specs = new ArrayList<>();
  private final List<PatchChargeGrid> chargeGrids = new ArrayList<>();
  private final List<ConstraintSolver> constraints = new ArrayList<>();
  private List<AtomSet> atoms;
  private List<ForceSum> sums;
  private List<ForceCalculation> calculations;
  private NonbondedKernel kernel;

  @Setup
  public void cutIntoPatches() {
    Simulation simulation =
        SimulationLoader.load(Path.of(config), List.of(), OptionalInt.of(0), 1, warning -> {});
    MolecularSystem system = simulation.system();
    NonbondedSettings settings = simulation.nonbonded();
    PatchGrid grid = PatchGrid.choose(simulation, 1);
    PairPotential potential = PairPotential.of(settings);
    double cycleFs = (grid.stepsPerExchange() - 1) * simulation.dynamics().timestepFs();
    kernel =
        KernelSelector.choose(
            null,
            new NonbondedModel(system, settings, potential, grid, cycleFs, ForceRange.BONDED),
            System.err::println);
    atoms =
        AtomOwnership.atStart(simulation, grid).stream()
            .map(set -> ClusterOrder.sort(set, kernel.clusterWidth()))
            .toList();
    PmeGrid pmeGrid =
        PmeGrid.plan(simulation.model(), potential.erfTable(), grid, 1, kernel.pmeKernel());
    RigidGroups rigid = RigidGroups.find(system, simulation.dynamics().rigidBonds());
    for (AtomSet set : atoms) {
      PatchPositions patch = new PatchPositions(patches.size(), 0, set.ids(), set.positions());
      patches.add(patch);
      chargeGrids.add(new PatchChargeGrid(pmeGrid, patch, null));
      double[] inverseMass =
          Arrays.stream(set.ids()).mapToDouble(atom -> 1 / system.atoms().mass()[atom]).toArray();
      constraints.add(new ConstraintSolver(rigid, set.ids(), inverseMass));
    }
    BondedTermIndex noTerms = new BondedTermIndex(List.of(), system.groupLeader());
    for (ComputeSpec spec : ComputePlanner.plan(grid, atoms, noTerms, settings.cutoff(), 1)) {
      if (spec instanceof ComputeSpec.Nonbonded nonbonded) {
        specs.add(nonbonded);
      }
    }
    sums = patches.stream().map(PatchPositions::emptySum).toList();
    calculations = specs.stream().map(kernel::newCalculation).toList();
  }

  /** Pruning, pair forces and the sum in fixed point, on lists that are already built. */
  @Benchmark
  public double pairs() {
    return evaluate(calculations);
  }

  @Benchmark
  public double pairsWithNewLists() {
    return evaluate(specs.stream().map(kernel::newCalculation).toList());
  }

  private double evaluate(List<ForceCalculation> each) {
    double pairs = 0;
    for (int compute = 0; compute < specs.size(); compute++) {
      int[] used = specs.get(compute).patches();
      List<PatchPositions> inputs = Arrays.stream(used).mapToObj(patches::get).toList();
      pairs +=
          each.get(compute)
              .evaluate(
                  0, inputs, FORCES_ONLY, (input, share) -> share.addTo(sums.get(used[input])));
    }
    return pairs;
  }

  /** The spread charges stand in for the potential. */
  @Benchmark
  public int spreadAndInterpolate() {
    return chargeGrids.stream()
        .mapToInt(chargeGrid -> chargeGrid.forces(chargeGrid.spread()).length)
        .sum();
  }

  @Benchmark
  public int rigidBonds() {
    int failures = 0;
    for (int patch = 0; patch < atoms.size(); patch++) {
      AtomSet set = atoms.get(patch);
      double[] moved = new double[set.positions().length];
      Arrays.setAll(moved, i -> set.positions()[i] + set.velocities()[i]);
      failures += constraints.get(patch).constrainPositions(set.positions(), moved);
      constraints.get(patch).constrainVelocities(moved, set.velocities().clone());
    }
    return failures;
  }
}
