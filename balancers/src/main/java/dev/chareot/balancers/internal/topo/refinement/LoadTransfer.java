package dev.chareot.balancers.internal.topo.refinement;

/**
 * A move or swap that takes load off a processor: a chare leaves, and a lighter partner may come
 * back.
 *
 * @param cost the rise in traffic and migration penalties
 * @param price the cost for each unit of overload removed; lower is better
 */
record LoadTransfer(int chare, int to, int partner, double cost, double price)
    implements Comparable<LoadTransfer> {
  static final int NO_PARTNER = -1;

  /** The cheapest comes first. */
  @Override
  public int compareTo(LoadTransfer other) {
    return Double.compare(price, other.price);
  }

  boolean isSwap() {
    return partner != NO_PARTNER;
  }
}
