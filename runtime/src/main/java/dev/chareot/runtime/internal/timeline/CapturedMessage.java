package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.model.TraceContext;
import org.jspecify.annotations.Nullable;

/**
 * A message sent from the window, or contributions to a reduction. It travels with the real one.
 */
final class CapturedMessage implements TraceContext {
  /** Identifies the message, so that the copies which other JVMs get can be matched with it. */
  final long id;

  final int phase;
  int step;
  float bytes;
  boolean tree;

  /** The sender's next message. */
  transient @Nullable CapturedMessage next;

  boolean hasNext;

  /**
   * The contribution that this one has been combined with, if any. The chain ends at the whole
   * reduction.
   */
  transient @Nullable CapturedMessage joined;

  int number = CapturedTask.UNUSED;

  CapturedMessage(long id, int phase, int step, long bytes, boolean tree) {
    this.id = id;
    this.phase = phase;
    this.step = step;
    this.bytes = (float) bytes;
    this.tree = tree;
  }

  /** The message that this is, or is a contribution to. */
  CapturedMessage whole() {
    CapturedMessage whole = this;
    while (whole.joined != null) {
      whole = whole.joined;
    }
    return whole;
  }
}
