package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.nonbonded.NonbondedKernel;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.pme.PmeKernel;
import dev.chareot.apps.internal.md.system.PmeSettings;
import java.util.function.Function;

/** The SIMD kernel. It creates the nonbonded calculations, and supplies PME's inner loops. */
public final class VectorKernel implements NonbondedKernel {
  private final NonbondedModel model;
  private final PairFactors pairFactors;
  private final Function<PatchPositions, PatchClusters> cluster;

  public VectorKernel(NonbondedModel model) {
    this.model = model;
    this.pairFactors = new PairFactors(model.potential());
    this.cluster = snapshot -> new PatchClusters(model, pairFactors.coefficientScale, snapshot);
  }

  @Override
  public KernelSelector.Kind kind() {
    return KernelSelector.Kind.VECTOR;
  }

  @Override
  public int clusterWidth() {
    return SimdLayout.WIDTH;
  }

  @Override
  public void prepare(int step, PatchPositions snapshot) {
    PatchClusters clusters = clustersAt(step, snapshot);
    if (step == snapshot.firstStep()) {
      clusters.prepareForLists();
    }
  }

  @Override
  public PmeKernel pmeKernel() {
    PmeSettings pme = model.settings().pme();
    boolean usual = pme != null && pme.order() == VectorSpreadingKernel.ORDER;
    return new PmeKernel(
        VectorFft::new, usual ? new VectorSpreadingKernel() : PmeKernel.SCALAR.spreading());
  }

  @Override
  public ForceCalculation newCalculation(ComputeSpec.Nonbonded spec) {
    return new VectorCalculation(this, model, pairFactors, spec);
  }

  PatchClusters clustersAt(int step, PatchPositions snapshot) {
    PatchClusters clusters = snapshot.derived(PatchClusters.class, cluster);
    clusters.advanceTo(step);
    return clusters;
  }
}
