package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.TraceContext;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Hears of one worker's reductions and gathers, in order to measure them. */
public interface CollectiveListener {
  /**
   * The running chare contributes. Returns what identifies that in a timeline, if one is recorded.
   */
  @Nullable TraceContext contributing();

  /** Two sets of contributions have been combined. Returns what identifies the whole. */
  TraceContext combined(@Nullable TraceContext ours, TraceContext theirs);

  /**
   * Completes a reduction at the root.
   *
   * @param sendResult must be called once; it returns the result's size
   */
  void completeAtRoot(@Nullable TraceContext contributions, LongSupplier sendResult);

  /**
   * As {@link #completeAtRoot}, for a section's reduction that has come to the chare that gets its
   * result.
   */
  void completeAt(
      Resident receiver,
      SectionHandle<?> section,
      @Nullable TraceContext contributions,
      LongSupplier sendResult);

  /** The running chare adds to a set that its gather does not expect yet. */
  void gatheredEarly(Object set);

  /** A gather's handler is about to run. */
  void gatherCompleted(Object set);
}
