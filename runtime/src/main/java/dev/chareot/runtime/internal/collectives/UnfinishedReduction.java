package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.invocation.ReductionCallback;
import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.AbortException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Part of a section's reduction, which waits where its result is wanted. Parts that name different
 * receivers never meet, so they are compared when the run can go no further.
 */
record UnfinishedReduction(SectionHandle<?> section, int tag, Callback<?> callback) {
  /** Fails the run if two parts of one reduction have different callbacks. */
  static void requireAgreement(List<UnfinishedReduction> parts) {
    Map<List<Object>, Callback<?>> first = new HashMap<>();
    for (UnfinishedReduction part : parts) {
      Callback<?> other = first.putIfAbsent(List.of(part.section, part.tag), part.callback);
      try {
        if (other != null) {
          ReductionCallback.requireSame(other, part.callback);
        }
      } catch (IllegalArgumentException different) {
        throw new AbortException(
            "in a %s, with tag %d, %s".formatted(part.section, part.tag, different.getMessage()));
      }
    }
  }
}
