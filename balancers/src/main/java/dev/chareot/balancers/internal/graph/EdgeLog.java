package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/** Edges in the order that they were reported, repeats included. */
public final class EdgeLog {
  private static final int FIRST_CAPACITY = 16;

  private final BlockedDoubleList bytes = new BlockedDoubleList();
  private final BlockedDoubleList messages = new BlockedDoubleList();
  private int[] from = new int[FIRST_CAPACITY];
  private int[] to = new int[FIRST_CAPACITY];
  private int size;
  private boolean sortedAndDistinct = true;

  /** Appends an edge. */
  public void add(int sender, int receiver, double byteCount, double messageCount) {
    if (size == from.length) {
      int capacity = size + size / 2;
      from = Arrays.copyOf(from, capacity);
      to = Arrays.copyOf(to, capacity);
    }
    sortedAndDistinct &= size == 0 || comesAfterLast(sender, receiver);
    from[size] = sender;
    to[size] = receiver;
    bytes.add(byteCount);
    messages.add(messageCount);
    size++;
  }

  /**
   * Sorts the edges by sender, then receiver, and adds up the repeats. Edges that came so already,
   * as those of a file do, are shared and not copied: the log never changes what it holds.
   */
  public SortedEdgeList merge(int chares) {
    EdgeLog log = sortedAndDistinct ? this : merged(sortedOrder(chares));
    return new SortedEdgeList(
        chares, log.size, log.from, log.to, log.bytes.soFar(), log.messages.soFar());
  }

  private boolean comesAfterLast(int sender, int receiver) {
    return sender == from[size - 1] ? receiver > to[size - 1] : sender > from[size - 1];
  }

  private EdgeLog merged(int[] order) {
    EdgeLog merged = new EdgeLog();
    double byteSum = 0;
    double messageSum = 0;
    for (int i = 0; i < size; i++) {
      byteSum += bytes.get(order[i]);
      messageSum += messages.get(order[i]);
      if (endsEdge(order, i)) {
        merged.add(from[order[i]], to[order[i]], byteSum, messageSum);
        byteSum = 0;
        messageSum = 0;
      }
    }
    return merged;
  }

  private int[] sortedOrder(int chares) {
    int[] byReceiver = CsrIndex.byKey(to, size, chares).items();
    int[] senders = new int[size];
    Arrays.setAll(senders, i -> from[byReceiver[i]]);
    int[] order = CsrIndex.byKey(senders, size, chares).items();
    Arrays.setAll(order, i -> byReceiver[order[i]]);
    return order;
  }

  private boolean endsEdge(int[] order, int i) {
    return i + 1 == size
        || from[order[i]] != from[order[i + 1]]
        || to[order[i]] != to[order[i + 1]];
  }
}
