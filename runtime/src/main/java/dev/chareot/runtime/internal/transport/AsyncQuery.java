package dev.chareot.runtime.internal.transport;

import java.util.function.Consumer;

/**
 * A request that the root sends to a protocol on each worker, and that each answers in its own
 * time. It may travel to another JVM, so it is never a lambda.
 *
 * @param <P> the protocol
 * @param <T> the answer
 */
public interface AsyncQuery<P, T> {
  Class<P> protocol();

  /** Starts on the answer. The reply must be called once, on this worker's thread. */
  void askAt(P protocol, Consumer<T> reply);

  /** Whether the answer is large and repetitive, and so worth compressing between JVMs. */
  default boolean hasBulkyAnswer() {
    return false;
  }

  /** As {@link Envelope#counted}. */
  default boolean counted() {
    return true;
  }
}
