package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.Reducer;

/** Totals over some leaves. */
record Census(long leaves, long splits, long hash) {
  /** Adds censuses field by field. */
  enum Sum implements Reducer<Census> {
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
