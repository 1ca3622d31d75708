package dev.chareot.apps.internal.md.vector;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PairListTest {
  private static final ForceRange RANGE = ForceRange.SHORT_RANGE;
  private static final Simulation SLAB =
      SimulationLoader.builtIn(
          List.of("cutoff=5", "switching=off", "pairlistdist=6"),
          OptionalInt.of(0),
          1,
          warning -> {});
  private static final PatchGrid GRID = PatchGrid.choose(SLAB, 512);
  private static final List<AtomSet> ATOMS =
      AtomOwnership.atStart(SLAB, GRID).stream()
          .map(set -> ClusterOrder.sort(set, SimdLayout.WIDTH))
          .toList();
  private static final List<ComputeSpec.Nonbonded> SPECS = fullPatchesThatTouch();

  private static List<ComputeSpec.Nonbonded> fullPatchesThatTouch() {
    BondedTermIndex noTerms = new BondedTermIndex(List.of(), SLAB.system().groupLeader());
    return ComputePlanner.plan(GRID, ATOMS, noTerms, 5, 1).stream()
        .filter(ComputeSpec.Nonbonded.class::isInstance)
        .map(ComputeSpec.Nonbonded.class::cast)
        .filter(
            spec -> ATOMS.get(spec.first()).count() > 60 && ATOMS.get(spec.second()).count() > 60)
        .filter(spec -> spec.within() || spec.second() == spec.first() + 1)
        .toList();
  }

  /** A compute that has just moved has new lists. Cycles over 20 fs have two of them. */
  @Property(seed = "1", tries = 12)
  void oldListsGiveTheSameBitsAsNewOnes(
      @ForAll long seed, @ForAll @IntRange(max = 90) int cycleFs) {
    SplittableRandom random = new SplittableRandom(seed);
    ComputeSpec.Nonbonded spec = SPECS.get(random.nextInt(SPECS.size()));
    VectorKernel kernel =
        new VectorKernel(
            new NonbondedModel(
                SLAB.system(),
                SLAB.nonbonded(),
                PairPotential.of(SLAB.nonbonded()),
                GRID,
                cycleFs,
                RANGE));
    List<PatchPositions> inputs =
        Arrays.stream(spec.patches())
            .mapToObj(
                patch ->
                    new PatchPositions(
                        patch, 0, ATOMS.get(patch).ids(), ATOMS.get(patch).positions().clone()))
            .toList();
    List<double[]> velocities =
        inputs.stream()
            .map(patch -> random.doubles(3L * patch.count(), -0.2, 0.2).toArray())
            .toList();
    ForceCalculation kept = kernel.newCalculation(spec);

    for (int step = 0; step < 14; step++) {
      double[] expected = evaluate(kernel.newCalculation(spec), step, inputs);

      assertThat(evaluate(kept, step, inputs)).as("step %d", step).isEqualTo(expected);
      assertThat(expected[0]).isNotZero();
      for (int input = 0; input < inputs.size(); input++) {
        double[] positions = inputs.get(input).positions();
        double[] velocity = velocities.get(input);
        Arrays.setAll(positions, i -> positions[i] + velocity[i]);
      }
    }
  }

  /** The two energies, and then the forces on the first patch. */
  private static double[] evaluate(
      ForceCalculation calculation, int step, List<PatchPositions> inputs) {
    ForceSum sum = inputs.get(0).emptySum();
    calculation.evaluate(
        step,
        inputs,
        new ForceRequest(RANGE, true, true),
        (input, share) -> share.addTo(input == 0 ? sum : share.emptySum()));
    double[] forces = new double[3 * inputs.get(0).count()];
    sum.addTo(forces, RANGE, 1);
    return DoubleStream.concat(
            DoubleStream.of(
                sum.energySum().potential(EnergyTerm.ELECT),
                sum.energySum().potential(EnergyTerm.VDW)),
            Arrays.stream(forces))
        .toArray();
  }
}
