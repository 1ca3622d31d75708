package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.Demand;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.pme.MeshKernel;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.Range;
import dev.chareot.apps.internal.md.system.Vectors;
import java.util.List;

/**
 * The plain kernel: every pair of two patches, in double precision, with no list to go stale. The
 * vector kernel is tested against it.
 */
record ScalarKernel(NonbondedModel field) implements Kernel {
  private static final int CLUSTER_WIDTH = 8;

  @Override
  public Kernels.Kind kind() {
    return Kernels.Kind.SCALAR;
  }

  @Override
  public int clusterWidth() {
    return CLUSTER_WIDTH;
  }

  @Override
  public MeshKernel mesh() {
    return MeshKernel.PLAIN;
  }

  @Override
  public ForceWork newWork(ComputeSpec.Nonbonded spec) {
    return new Work(field, spec);
  }

  private record Work(NonbondedModel field, ComputeSpec.Nonbonded spec) implements ForceWork {
    @Override
    public Range range() {
      return Range.NEAR;
    }

    @Override
    public double evaluate(int step, List<Snapshot> inputs, Demand demand, Sink sink) {
      List<Share> shares = inputs.stream().map(patch -> new Share(patch, field.range())).toList();
      double[] shift = spec.shift(inputs.get(0).stretch());
      long pairs = 0;
      for (int slot = spec.piece(); slot < inputs.get(0).count(); slot += spec.pieces()) {
        pairs += addRow(slot, shift, shares.get(0), shares.get(shares.size() - 1));
      }
      for (int input = 0; input < shares.size(); input++) {
        sink.accept(input, shares.get(input));
      }
      return pairs;
    }

    private int addRow(int slot, double[] shift, Share first, Share second) {
      int atom = first.patch.ids()[slot];
      double x = first.patch.positions()[3 * slot] - shift[0];
      double y = first.patch.positions()[3 * slot + 1] - shift[1];
      double z = first.patch.positions()[3 * slot + 2] - shift[2];
      int[] ids = second.patch.ids();
      double[] positions = second.patch.positions();
      double cutoffSquared = field.potential().cutoffSquared();
      Anchors anchors = field.system().anchors();
      boolean fixed = anchors.omitsFixedPairsOf(atom);
      int pairs = 0;
      for (int other = spec.within() ? slot + 1 : 0; other < ids.length; other++) {
        double dx = positions[3 * other] - x;
        double dy = positions[3 * other + 1] - y;
        double dz = positions[3 * other + 2] - z;
        double r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < cutoffSquared
            && !(fixed && anchors.isFixed(ids[other]))
            && !(field.system().exclusions().find(atom, ids[other]) >= 0
                && field.isNearestImage(dx, dy, dz, first.patch.stretch()))) {
          double repulsion = field.evaluate(atom, ids[other], r2, first.energies);
          Vectors.add(second.forces, 3 * other, repulsion, dx, dy, dz);
          Vectors.add(first.forces, 3 * slot, -repulsion, dx, dy, dz);
          Vectors.add(first.virial, 0, repulsion, shift[0] * dx, shift[1] * dy, shift[2] * dz);
          pairs++;
        }
      }
      return pairs;
    }
  }

  private static final class Share implements Forces {
    final Snapshot patch;
    final Range range;
    final double[] forces;
    final double[] virial = new double[3];
    final Energies energies = new Energies();

    Share(Snapshot patch, Range range) {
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
      sum.tally().addPotential(energies);
      sum.tally().addVirial(virial);
    }
  }
}
