package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;

/** Totals over some leaves. */
@TypeTag("adaptive.census")
record Census(@MemberTag(1) long leaves, @MemberTag(2) long splits, @MemberTag(3) long hash) {
  /** Adds censuses field by field. */
  @TypeTag("adaptive.census-reducer")
  enum Sum implements Reducer<Census> {
    @MemberTag(1)
    INSTANCE;

    @Override
    public Census copy(Census value) {
      return value;
    }

    @Override
    public Census combine(Census partial, Census value) {
      return new Census(
          partial.leaves + value.leaves, partial.splits + value.splits, partial.hash + value.hash);
    }
  }
}
