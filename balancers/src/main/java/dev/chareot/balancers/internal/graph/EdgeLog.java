package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/** Edges in the order that they were reported, repeats included. */
public final class EdgeLog {
  private static final int FIRST_CAPACITY = 16;

  private int[] from = new int[FIRST_CAPACITY];
  private int[] to = new int[FIRST_CAPACITY];
  private double[] bytes = new double[FIRST_CAPACITY];
  private double[] messages = new double[FIRST_CAPACITY];
  private int size;

  /** Appends an edge. */
  public void add(int sender, int receiver, double byteCount, double messageCount) {
    if (size == from.length) {
      int capacity = size + size / 2;
      from = Arrays.copyOf(from, capacity);
      to = Arrays.copyOf(to, capacity);
      bytes = Arrays.copyOf(bytes, capacity);
      messages = Arrays.copyOf(messages, capacity);
    }
    from[size] = sender;
    to[size] = receiver;
    bytes[size] = byteCount;
    messages[size] = messageCount;
    size++;
  }

  /** Sorts the edges by sender, then receiver, and adds up the repeats. */
  public EdgeTable merge(int chares) {
    int[] order = sortedOrder(chares);
    int distinct = 0;
    for (int i = 0; i < size; i++) {
      distinct += startsEdge(order, i) ? 1 : 0;
    }
    int[] senders = new int[distinct];
    int[] receivers = new int[distinct];
    double[] byteSums = new double[distinct];
    double[] messageSums = new double[distinct];
    int edge = -1;
    for (int i = 0; i < size; i++) {
      edge += startsEdge(order, i) ? 1 : 0;
      senders[edge] = from[order[i]];
      receivers[edge] = to[order[i]];
      byteSums[edge] += bytes[order[i]];
      messageSums[edge] += messages[order[i]];
    }
    return new EdgeTable(chares, senders, receivers, byteSums, messageSums);
  }

  private int[] sortedOrder(int chares) {
    int[] byReceiver = Groups.byKey(to, size, chares).items();
    int[] senders = new int[size];
    Arrays.setAll(senders, i -> from[byReceiver[i]]);
    int[] order = Groups.byKey(senders, size, chares).items();
    Arrays.setAll(order, i -> byReceiver[order[i]]);
    return order;
  }

  private boolean startsEdge(int[] order, int i) {
    return i == 0 || from[order[i]] != from[order[i - 1]] || to[order[i]] != to[order[i - 1]];
  }
}
