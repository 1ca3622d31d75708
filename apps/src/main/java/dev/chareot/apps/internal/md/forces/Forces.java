package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.Reducer;

/** Forces on the atoms of one patch: a compute's share in whatever form it has it, or a sum. */
public interface Forces {
  /** The number of atoms in the patch. */
  int atoms();

  void addTo(ForceSum sum);

  /** Turns shares into a sum as they are contributed, so that a compute can reuse its buffers. */
  enum Summing implements Reducer<Forces> {
    INSTANCE;

    @Override
    public Forces copy(Forces value) {
      return combine(new ForceSum(value.atoms()), value);
    }

    @Override
    public Forces combine(Forces partial, Forces value) {
      value.addTo((ForceSum) partial);
      return partial;
    }
  }
}
