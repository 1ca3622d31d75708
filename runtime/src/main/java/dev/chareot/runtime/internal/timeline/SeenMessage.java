package dev.chareot.runtime.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.serialization.graph.Unsaved;
import org.jspecify.annotations.Nullable;

/**
 * A message sent from the window, or contributions to a reduction. It travels with the real one.
 */
public final class SeenMessage implements Unsaved {
  /** Tells the copies that other JVMs get which message they stand for. */
  final long id;

  final int phase;
  int step;
  float bytes;
  boolean tree;

  /** The sender's next message. */
  transient @Nullable SeenMessage next;

  boolean hasNext;

  /** For a contribution: one that it has been combined with, and so on up to the reduction. */
  transient @Nullable SeenMessage joined;

  int number = SeenTask.UNUSED;

  SeenMessage(long id, int phase, int step, long bytes, boolean tree) {
    this.id = id;
    this.phase = phase;
    this.step = step;
    this.bytes = (float) bytes;
    this.tree = tree;
  }

  /** Combines two sets of contributions, of which either may lie outside the window. */
  public static @Nullable SeenMessage join(
      @Nullable SeenMessage ours, @Nullable SeenMessage theirs) {
    if (ours == null || theirs == null) {
      return ours == null ? theirs : ours;
    }
    if (ours.phase != theirs.phase) {
      return ours.phase > theirs.phase ? ours : theirs;
    }
    theirs.joined = ours;
    requireNonNull(Caller.current().worker()).capture().joined(theirs, ours);
    ours.step = Math.max(ours.step, theirs.step);
    return ours;
  }

  /** The message that this is, or is a contribution to. */
  SeenMessage whole() {
    SeenMessage whole = this;
    while (whole.joined != null) {
      whole = whole.joined;
    }
    return whole;
  }
}
