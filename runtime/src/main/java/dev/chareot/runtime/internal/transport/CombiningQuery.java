package dev.chareot.runtime.internal.transport;

/**
 * A query whose answers are combined on their way up the tree, so that no worker holds them all.
 *
 * @param <P> the protocol
 * @param <T> the answer of one worker, or of several
 */
public interface CombiningQuery<P, T> extends AsyncQuery<P, T> {
  /** Combines two answers, in an order that only the tree decides. It may reuse either. */
  T combine(T first, T second);
}
