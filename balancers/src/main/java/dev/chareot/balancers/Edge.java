package dev.chareot.balancers;

/**
 * All that one chare sends to another in a step.
 *
 * @param from the sender
 * @param to the receiver, which may be the sender
 * @param bytes the size of the messages together
 * @param messages how many there are
 */
public record Edge(int from, int to, double bytes, double messages) {
  /** Given one end of the edge, the other. */
  public int other(int chare) {
    return chare == from ? to : from;
  }
}
