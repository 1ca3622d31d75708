package dev.chareot.runtime.internal.transport;

import java.util.function.Consumer;

/**
 * A query that a worker answers at once.
 *
 * @param <P> the protocol
 * @param <T> the answer
 */
public interface Query<P, T> extends AsyncQuery<P, T> {
  T answerAt(P protocol);

  @Override
  default void askAt(P protocol, Consumer<T> reply) {
    reply.accept(answerAt(protocol));
  }
}
