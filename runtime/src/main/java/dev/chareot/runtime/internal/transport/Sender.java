package dev.chareot.runtime.internal.transport;

/** Sends envelopes from one worker, on behalf of its protocols. */
public interface Sender {
  /** The number of the worker that sends. */
  int self();

  void send(int worker, Envelope<?> envelope);

  /** Sends without waiting for a batch to fill, because whole subtrees of workers wait for this. */
  void sendAtOnce(int worker, Envelope<?> envelope);

  /** Sends this worker an envelope that no later one sent this way can overtake. */
  void sendToSelfInOrder(Envelope<?> envelope);

  /** Hands an envelope to its protocol on this worker at once. */
  void openHere(Envelope<?> envelope);

  /** Whether an envelope for this very worker may skip the transport. */
  boolean hasLocalShortcut();
}
