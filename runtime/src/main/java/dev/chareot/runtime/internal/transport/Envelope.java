package dev.chareot.runtime.internal.transport;

/**
 * A message to a protocol on a worker. Envelopes may overtake one another. Only those from the
 * program to the root are sure to stay in one JVM, so all others are plain data and never lambdas.
 *
 * @param <P> the protocol that it is for
 */
public interface Envelope<P> {
  /** The class under which that protocol is {@linkplain Mailbox#register registered}. */
  Class<P> protocol();

  /** Acts on the receiving worker's instance of the protocol, on that worker's thread. */
  void openAt(P protocol);

  /**
   * Returns whether quiescence detection counts this envelope. Only the detector's own envelopes
   * are left out.
   */
  default boolean counted() {
    return true;
  }
}
