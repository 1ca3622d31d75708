package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.model.ChareAddress;
import org.jspecify.annotations.Nullable;

/**
 * Sees the program's data wherever it passes from one owner to another, and may replace it. The
 * simulator uses this to serialize and check everything. A real run has {@link #NONE}.
 */
public interface Interceptor {
  Interceptor NONE = new Interceptor() {};

  /** A call is about to leave its sender. */
  default void sending(Invocation invocation) {}

  /**
   * The call to make on the one receiver of a message.
   *
   * @param receiver what an error calls the chare
   */
  default Invocation delivering(Invocation sent, Object receiver) {
    return sent;
  }

  /** The call to make on one receiver of a multicast, given that receiver's own copy. */
  default Invocation deliveringShared(Invocation sent, Invocation own, Object receiver) {
    return own;
  }

  /** An entry method or hook of a chare has returned. */
  default void ran(Chare chare) {}

  /** A value for the program is about to leave its sender. The result is run when it arrives. */
  default Runnable sendingToProgram(@Nullable Object value) {
    return () -> {};
  }

  /** A value as its receiver is to get it. */
  default <T extends @Nullable Object> T inTransit(T value) {
    return value;
  }

  /**
   * A chare as it is to arrive on another worker of this JVM.
   *
   * @throws UnmovableException if it arrives as it is, but could not go to another JVM
   */
  default Chare moving(Chare chare) {
    return chare;
  }

  /** Whether a chare of a section's collection may contribute to that section. */
  default boolean admits(SectionHandle<?> section, ChareAddress contributor) {
    return true;
  }
}
