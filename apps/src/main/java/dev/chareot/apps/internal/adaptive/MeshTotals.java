package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;

/** The number of leaves and splits, and the checksum, of a part of the mesh. */
@TypeTag("adaptive.census")
record MeshTotals(@MemberTag(1) long leaves, @MemberTag(2) long splits, @MemberTag(3) long hash) {
  /** Adds totals field by field. */
  @TypeTag("adaptive.census-reducer")
  enum Sum implements Reducer<MeshTotals> {
    @MemberTag(1)
    INSTANCE;

    @Override
    public MeshTotals copy(MeshTotals value) {
      return value;
    }

    @Override
    public MeshTotals combine(MeshTotals partial, MeshTotals value) {
      return new MeshTotals(
          partial.leaves + value.leaves, partial.splits + value.splits, partial.hash + value.hash);
    }
  }
}
