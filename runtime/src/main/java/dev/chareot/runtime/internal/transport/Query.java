package dev.chareot.runtime.internal.transport;

/**
 * A question that the root puts to a protocol on each worker. It may travel to another JVM, so it
 * is never a lambda.
 *
 * @param <P> the protocol
 * @param <T> the answer
 */
public interface Query<P, T> {
  Class<P> protocol();

  T answerAt(P protocol);
}
