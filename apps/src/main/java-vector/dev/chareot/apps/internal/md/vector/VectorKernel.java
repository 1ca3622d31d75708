package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.nonbonded.Kernel;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.LennardJones;
import java.util.function.Function;

/** Makes the computes of the vector kernel. */
public final class VectorKernel implements Kernel {
  private final NonbondedModel field;
  private final Function<Snapshot, Clusters> cluster;

  public VectorKernel(NonbondedModel field) {
    this.field = field;
    LennardJones table = field.system().lennardJones();
    boolean[] overridden = new boolean[table.types()];
    for (int pair = 0; pair < table.fixed().length; pair++) {
      overridden[pair / table.types()] |= table.fixed()[pair];
    }
    this.cluster = snapshot -> new Clusters(field, overridden, snapshot);
  }

  @Override
  public Kernels.Kind kind() {
    return Kernels.Kind.VECTOR;
  }

  @Override
  public int clusterWidth() {
    return Lanes.WIDTH;
  }

  @Override
  public void prepare(int step, Snapshot snapshot) {
    clustersAt(step, snapshot);
  }

  @Override
  public ForceWork newWork(ComputeSpec.Nonbonded spec) {
    return new VectorWork(this, field, spec);
  }

  Clusters clustersAt(int step, Snapshot snapshot) {
    Clusters clusters = snapshot.derived(Clusters.class, cluster);
    clusters.advanceTo(step);
    return clusters;
  }
}
