package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.pme.PmeKernel;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.List;

/**
 * The reference kernel: it tests every pair of two patches, in double precision, with no pair list.
 * The vector kernel is tested against it.
 */
record ScalarKernel(NonbondedModel model) implements NonbondedKernel {
  private static final int CLUSTER_WIDTH = 8;

  @Override
  public KernelSelector.Kind kind() {
    return KernelSelector.Kind.SCALAR;
  }

  @Override
  public int clusterWidth() {
    return CLUSTER_WIDTH;
  }

  @Override
  public PmeKernel pmeKernel() {
    return PmeKernel.SCALAR;
  }

  @Override
  public ForceCalculation newCalculation(ComputeSpec.Nonbonded spec) {
    return new Calculation(model, spec);
  }

  private record Calculation(NonbondedModel model, ComputeSpec.Nonbonded spec)
      implements ForceCalculation {
    @Override
    public ForceRange range() {
      return ForceRange.SHORT_RANGE;
    }

    @Override
    public double evaluate(
        int step, List<PatchPositions> inputs, ForceRequest request, ForceSink sink) {
      List<Contribution> shares =
          inputs.stream().map(patch -> new Contribution(patch, model.range())).toList();
      double[] shift = spec.shift(inputs.get(0).cellScale());
      CellLattice lattice = model.latticeOf(inputs.get(0));
      long pairs = 0;
      for (int slot = spec.piece(); slot < inputs.get(0).count(); slot += spec.pieces()) {
        pairs += addRow(slot, shift, lattice, shares.get(0), shares.get(shares.size() - 1));
      }
      for (int input = 0; input < shares.size(); input++) {
        sink.accept(input, shares.get(input));
      }
      return pairs;
    }

    private int addRow(
        int slot, double[] shift, CellLattice lattice, Contribution first, Contribution second) {
      int atom = first.patch.ids()[slot];
      double x = first.patch.positions()[3 * slot] - shift[0];
      double y = first.patch.positions()[3 * slot + 1] - shift[1];
      double z = first.patch.positions()[3 * slot + 2] - shift[2];
      int[] ids = second.patch.ids();
      double[] positions = second.patch.positions();
      double cutoffSquared = model.potential().cutoffSquared();
      ExternalConstraints externalConstraints = model.system().externalConstraints();
      boolean fixed = externalConstraints.omitsFixedPairsOf(atom);
      int pairs = 0;
      for (int other = spec.within() ? slot + 1 : 0; other < ids.length; other++) {
        double dx = positions[3 * other] - x;
        double dy = positions[3 * other + 1] - y;
        double dz = positions[3 * other + 2] - z;
        double r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < cutoffSquared
            && !(fixed && externalConstraints.isFixed(ids[other]))
            && !(model.system().exclusions().find(atom, ids[other]) >= 0
                && lattice.isNearestImage(dx, dy, dz))) {
          double repulsion = model.evaluate(atom, ids[other], r2, first.energies);
          VectorMath.add(second.forces, 3 * other, repulsion, dx, dy, dz);
          VectorMath.add(first.forces, 3 * slot, -repulsion, dx, dy, dz);
          VectorMath.add(first.virial, 0, repulsion, shift[0] * dx, shift[1] * dy, shift[2] * dz);
          pairs++;
        }
      }
      return pairs;
    }
  }

  private static final class Contribution implements PatchForces {
    final PatchPositions patch;
    final ForceRange range;
    final double[] forces;
    final double[] virial = new double[3];
    final PotentialEnergies energies = new PotentialEnergies();

    Contribution(PatchPositions patch, ForceRange range) {
      this.patch = patch;
      this.range = range;
      this.forces = new double[3 * patch.count()];
    }

    @Override
    public ForceSum emptySum() {
      return patch.emptySum();
    }

    @Override
    public void addTo(ForceSum sum) {
      long[] components = sum.components(range);
      for (int slot = 0; slot < patch.count(); slot++) {
        sum.add(components, slot, forces[3 * slot], forces[3 * slot + 1], forces[3 * slot + 2]);
      }
      sum.energySum().addPotential(energies);
      sum.energySum().addVirial(virial);
    }
  }
}
