package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.nonbonded.Kernel;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.pme.MeshKernel;
import dev.chareot.apps.internal.md.system.PmeSettings;
import java.util.function.Function;

/** Makes the computes of the vector kernel, and PME's inner loops. */
public final class VectorKernel implements Kernel {
  private final NonbondedModel field;
  private final PairForms forms;
  private final Function<Snapshot, Clusters> cluster;

  public VectorKernel(NonbondedModel field) {
    this.field = field;
    this.forms = new PairForms(field.potential());
    this.cluster = snapshot -> new Clusters(field, snapshot);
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
  public MeshKernel mesh() {
    PmeSettings pme = field.settings().pme();
    boolean usual = pme != null && pme.order() == VectorStencil.ORDER;
    return new MeshKernel(
        VectorTransform::new, usual ? new VectorStencil() : MeshKernel.PLAIN.stencil());
  }

  @Override
  public ForceWork newWork(ComputeSpec.Nonbonded spec) {
    return new VectorWork(this, field, forms, spec);
  }

  Clusters clustersAt(int step, Snapshot snapshot) {
    Clusters clusters = snapshot.derived(Clusters.class, cluster);
    clusters.advanceTo(step);
    return clusters;
  }
}
