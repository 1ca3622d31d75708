package dev.chareot.machine.internal.network;

/**
 * Identifies the memory at one end of a message: the buffer that a vertex keeps for sending to a
 * peer, or for receiving from it.
 */
public record EndpointBuffer(int processor, int vertex, int peer) {
  public static EndpointBuffer sending(int processor, int vertex, int peer) {
    return new EndpointBuffer(processor, vertex, peer);
  }

  public static EndpointBuffer receiving(int processor, int vertex, int peer) {
    return new EndpointBuffer(processor, vertex, ~peer);
  }
}
