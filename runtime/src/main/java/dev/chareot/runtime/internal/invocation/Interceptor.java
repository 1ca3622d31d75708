package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.model.ChareAddress;
import org.jspecify.annotations.Nullable;

/**
 * Sees the program's data wherever it passes from one owner to another, and may replace it. The
 * simulator uses this to serialize and check everything. A real run has {@link #NONE}.
 */
public class Interceptor {
  /**
   * This is a class, and not an interface, so that the compiler drops the calls to it altogether.
   */
  public static final Interceptor NONE = new Interceptor();

  protected Interceptor() {}

  /** Called just before a call leaves its sender. */
  public void sending(Invocation invocation) {}

  /**
   * Returns the call to make on the one receiver of a message.
   *
   * @param receiver what an error calls the chare
   */
  public Invocation delivering(Invocation sent, Object receiver) {
    return sent;
  }

  /** Returns the call to make on one receiver of a multicast, given that receiver's own copy. */
  public Invocation deliveringShared(Invocation sent, Invocation own, Object receiver) {
    return own;
  }

  /** Called when an entry method or a hook of a chare has returned. */
  public void ran(Chare chare) {}

  /**
   * Called just before a value for the program leaves its sender. Returns a check to run when it
   * arrives.
   */
  public Runnable sendingToProgram(@Nullable Object value) {
    return () -> {};
  }

  /** Returns a value as its receiver is to get it. */
  public <T extends @Nullable Object> T inTransit(T value) {
    return value;
  }

  /**
   * Returns a chare as it is to arrive on another worker of this JVM.
   *
   * @throws UnmovableException if the chare could not go to another JVM; the caller then moves the
   *     original
   */
  public Chare moving(Chare chare) {
    return chare;
  }

  /** Whether a chare of a section's collection may contribute to that section. */
  public boolean admits(SectionHandle<?> section, ChareAddress contributor) {
    return true;
  }
}
