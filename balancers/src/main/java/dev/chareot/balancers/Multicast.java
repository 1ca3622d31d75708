package dev.chareot.balancers;

/**
 * A hyperedge: data that goes once from the root's processor to each processor that holds a member,
 * and a reply that comes once back from each.
 */
public final class Multicast {
  private final int root;
  private final int[] members;
  private final double bytesOut;
  private final double bytesBack;

  Multicast(int root, int[] members, double bytesOut, double bytesBack) {
    this.root = root;
    this.members = members;
    this.bytesOut = bytesOut;
    this.bytesBack = bytesBack;
  }

  /** The chare that sends the data and gets the replies. */
  public int root() {
    return root;
  }

  /** A new array of the receivers, each once, in rising order. The root may be one of them. */
  public int[] members() {
    return members.clone();
  }

  /** The bytes sent to each destination processor in a step. */
  public double bytesOut() {
    return bytesOut;
  }

  /** The bytes sent back from each destination processor in a step. */
  public double bytesBack() {
    return bytesBack;
  }
}
