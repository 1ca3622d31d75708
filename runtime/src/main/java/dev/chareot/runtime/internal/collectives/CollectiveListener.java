package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.TraceContext;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Is told of one worker's reductions and gathers, in order to measure them. */
public interface CollectiveListener {
  /**
   * Called when the running chare contributes. Returns the contribution's identity in the timeline,
   * if one is recorded.
   */
  @Nullable TraceContext contributing();

  /**
   * Called when two sets of contributions are combined. Returns the identity of the whole in the
   * timeline.
   */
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

  /** Called when the running chare adds to a set that its gather does not expect yet. */
  void gatheredEarly(Object set);

  /** Called just before a gather's handler runs. */
  void gatherCompleted(Object set);
}
