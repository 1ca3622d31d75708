package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import org.jspecify.annotations.Nullable;

/** An entry method or hook that ran, or a stretch of one, or the completion of a reduction. */
final class CapturedTask {
  enum Kind {
    /** Creates or resumes a chare, and so begins a step. */
    OPENING,
    PLAIN,
    /** Puts a part into a gather that does not expect it yet. */
    EARLY_PART,
    /** A gather's handler. */
    HANDLER,
    /** Takes no time and follows no other task. */
    REDUCTION
  }

  static final int UNUSED = -1;

  /**
   * The parts of its chare's address; the chare itself may be large and gone. A reduction that no
   * one chare completes has no collection.
   */
  private final @Nullable ChareCollection collection;

  private final int index;
  private final @Nullable Object key;
  final int processor;

  /** Grows each time that the chare changes worker. */
  final long version;

  @Nullable CapturedMessage input;
  @Nullable CapturedMessage firstOutput;
  Kind kind;
  int step;
  int gather;
  float nanos;

  /**
   * The task's position among its chare's tasks while they are sorted, and then its number in the
   * timeline.
   */
  int number = UNUSED;

  CapturedTask(@Nullable Resident chare, Kind kind, int step, @Nullable CapturedMessage input) {
    ChareAddress address = chare == null ? null : chare.address();
    collection = address == null ? null : address.collection();
    index = address == null ? 0 : address.index();
    key = address == null ? null : address.key();
    processor = chare == null ? 0 : chare.processor();
    version = chare == null ? 0 : chare.version();
    this.kind = kind;
    this.step = step;
    this.input = input;
  }

  @Nullable ChareAddress address() {
    return collection == null ? null : new ChareAddress(collection, index, key);
  }
}
