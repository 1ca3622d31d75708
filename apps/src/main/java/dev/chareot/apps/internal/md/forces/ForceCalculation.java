package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.ForceRange;
import java.util.List;

/**
 * The force calculation that one compute does each step. It holds only caches, so a compute can
 * drop it when it migrates.
 */
public interface ForceCalculation {
  /** The innermost range of its forces. Steps that do not need that range skip the calculation. */
  ForceRange range();

  /**
   * Calculates the forces, and passes the sink one contribution for each input.
   *
   * @param inputs the patches of the compute's spec, in that order
   * @return the work done, in nonbonded pairs
   */
  double evaluate(int step, List<PatchPositions> inputs, ForceRequest request, ForceSink sink);

  /** Receives the contribution to one input patch, which is valid only during the call. */
  @FunctionalInterface
  interface ForceSink {
    void accept(int input, PatchForces share);
  }
}
