package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.pme.MeshKernel;
import dev.chareot.runtime.JvmLocal;

/** A way to work out nonbonded forces. One serves every compute of a run, on every worker. */
@JvmLocal
public interface Kernel {
  Kernels.Kind kind();

  /** How many neighbouring atoms a patch should put in a row. */
  int clusterWidth();

  /** Lets a patch do, before it sends its positions, the work that all its computes would share. */
  default void prepare(int step, Snapshot snapshot) {}

  MeshKernel mesh();

  ForceWork newWork(ComputeSpec.Nonbonded spec);
}
