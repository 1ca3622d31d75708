package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.pme.PmeKernel;
import dev.chareot.runtime.JvmLocal;

/**
 * An implementation of the nonbonded forces. One instance serves every compute of a run, on every
 * worker of a JVM.
 */
@JvmLocal
public interface NonbondedKernel {
  KernelSelector.Kind kind();

  /** The number of nearby atoms that a patch should store consecutively, as one cluster. */
  int clusterWidth();

  /** Lets a patch do, before it sends its positions, the work that all its computes would share. */
  default void prepare(int step, PatchPositions snapshot) {}

  PmeKernel pmeKernel();

  ForceCalculation newCalculation(ComputeSpec.Nonbonded spec);
}
