package dev.chareot.machine.internal.replay;

import java.util.BitSet;

/**
 * Tasks and the messages between them, in flat arrays.
 *
 * @param steps how many steps the tasks make
 * @param next for each task, the one that must follow it, or {@link #NONE}
 * @param tree for each message, whether it spreads or is combined along a tree of processors
 * @param sends the messages of each task, in order
 * @param senders the tasks that send each message
 * @param receivers the tasks that each message starts
 */
public record TaskGraph(
    int vertices,
    double steps,
    int[] vertex,
    float[] nanos,
    int[] next,
    float[] bytes,
    BitSet tree,
    CsrIntLists sends,
    CsrIntLists senders,
    CsrIntLists receivers) {
  public static final int NONE = -1;

  public int tasks() {
    return vertex.length;
  }

  public int messages() {
    return bytes.length;
  }

  /** For each task, how many tasks and messages it waits for. */
  int[] waits() {
    int[] waits = new int[tasks()];
    for (int follower : next) {
      if (follower != NONE) {
        waits[follower]++;
      }
    }
    for (int receiver : receivers.items()) {
      waits[receiver]++;
    }
    return waits;
  }
}
