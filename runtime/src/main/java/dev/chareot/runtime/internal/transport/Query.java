package dev.chareot.runtime.internal.transport;

/**
 * A request that the root sends to a protocol on each worker, and that each answers. It may travel
 * to another JVM, so it is never a lambda.
 *
 * @param <P> the protocol
 * @param <T> the answer
 */
public interface Query<P, T> {
  Class<P> protocol();

  T answerAt(P protocol);

  /** Whether the answer is large and repetitive, and so worth compressing between JVMs. */
  default boolean hasBulkyAnswer() {
    return false;
  }
}
