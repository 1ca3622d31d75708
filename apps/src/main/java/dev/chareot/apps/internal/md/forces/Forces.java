package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;

/** Forces on the atoms of one patch: a compute's share in whatever form it has it, or a sum. */
@TypeTag("md.forces")
@NoCopy
public interface Forces {
  /** A sum of nothing, for the same atoms. */
  ForceSum emptySum();

  void addTo(ForceSum sum);

  /** Turns shares into a sum as they are contributed, so that a compute can reuse its buffers. */
  @TypeTag("md.force-reducer")
  enum Summing implements Reducer<Forces> {
    @MemberTag(1)
    INSTANCE;

    @Override
    public Forces copy(Forces value) {
      return combine(value.emptySum(), value);
    }

    @Override
    public Forces combine(Forces partial, Forces value) {
      value.addTo((ForceSum) partial);
      // Computes contribute shares, so a sum here is another worker's partial result, now spent.
      if (value instanceof ForceSum spent) {
        spent.recycle();
      }
      return partial;
    }
  }
}
