package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.Exclusions;
import java.util.Arrays;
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
  public ForceWork newWork(ComputeSpec.Nonbonded spec) {
    return (step, inputs, withEnergies, sink) -> {
      List<Share> shares = inputs.stream().map(Share::new).toList();
      long pairs = 0;
      for (int slot = spec.piece(); slot < inputs.get(0).count(); slot += spec.pieces()) {
        pairs += addRow(spec, slot, shares.get(0), shares.get(shares.size() - 1));
      }
      for (int input = 0; input < shares.size(); input++) {
        sink.accept(input, shares.get(input));
      }
      return pairs;
    };
  }

  private int addRow(ComputeSpec.Nonbonded spec, int slot, Share first, Share second) {
    int atom = first.patch.ids()[slot];
    double x = first.patch.positions()[3 * slot] - spec.shift()[0];
    double y = first.patch.positions()[3 * slot + 1] - spec.shift()[1];
    double z = first.patch.positions()[3 * slot + 2] - spec.shift()[2];
    int[] ids = second.patch.ids();
    double[] positions = second.patch.positions();
    double cutoffSquared = field.potential().cutoffSquared();
    int pairs = 0;
    for (int other = spec.within() ? slot + 1 : 0; other < ids.length; other++) {
      double dx = positions[3 * other] - x;
      double dy = positions[3 * other + 1] - y;
      double dz = positions[3 * other + 2] - z;
      double r2 = dx * dx + dy * dy + dz * dz;
      if (r2 < cutoffSquared && !(excludes(atom, ids[other]) && field.isNearestImage(dx, dy, dz))) {
        double repulsion = field.evaluate(atom, ids[other], r2, first.energies);
        PairPotential.push(second.forces, 3 * other, repulsion, dx, dy, dz);
        PairPotential.push(first.forces, 3 * slot, -repulsion, dx, dy, dz);
        pairs++;
      }
    }
    return pairs;
  }

  private boolean excludes(int atom, int other) {
    Exclusions exclusions = field.system().exclusions();
    int[] start = exclusions.start();
    return Arrays.binarySearch(exclusions.partners(), start[atom], start[atom + 1], other) >= 0;
  }

  private static final class Share implements Forces {
    final Snapshot patch;
    final double[] forces;
    final Energies energies = new Energies();

    Share(Snapshot patch) {
      this.patch = patch;
      this.forces = new double[3 * patch.count()];
    }

    @Override
    public ForceSum emptySum() {
      return patch.emptySum();
    }

    @Override
    public void addTo(ForceSum sum) {
      for (int slot = 0; slot < patch.count(); slot++) {
        sum.add(slot, forces, 3 * slot);
      }
      sum.tally().addPotential(energies);
    }
  }
}
