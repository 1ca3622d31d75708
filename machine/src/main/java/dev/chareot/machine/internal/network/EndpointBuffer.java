package dev.chareot.machine.internal.network;

/**
 * One end of a message: the memory that a vertex keeps for sending to a peer or hearing from it.
 */
public record EndpointBuffer(int processor, int vertex, int peer) {
  public static EndpointBuffer sending(int processor, int vertex, int peer) {
    return new EndpointBuffer(processor, vertex, peer);
  }

  public static EndpointBuffer receiving(int processor, int vertex, int peer) {
    return new EndpointBuffer(processor, vertex, ~peer);
  }
}
