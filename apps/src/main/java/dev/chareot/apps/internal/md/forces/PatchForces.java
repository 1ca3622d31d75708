package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;

/**
 * Forces on the atoms of one patch: either a compute's contribution, in that compute's own layout,
 * or a {@link ForceSum}.
 */
@TypeTag("md.forces")
@NoCopy
public interface PatchForces {
  /** A sum of zero forces on the same atoms. */
  ForceSum emptySum();

  void addTo(ForceSum sum);

  /**
   * Adds each contribution to a {@link ForceSum} as soon as it is made, so that the compute can
   * reuse its buffers.
   */
  @TypeTag("md.force-reducer")
  enum SumReducer implements Reducer<PatchForces> {
    @MemberTag(1)
    INSTANCE;

    @Override
    public PatchForces copy(PatchForces value) {
      return combine(value.emptySum(), value);
    }

    @Override
    public PatchForces combine(PatchForces partial, PatchForces value) {
      value.addTo((ForceSum) partial);
      // Computes never contribute a sum, so this is another worker's partial result, which is no
      // longer needed.
      if (value instanceof ForceSum spent) {
        spent.recycle();
      }
      return partial;
    }
  }
}
