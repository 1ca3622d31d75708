package dev.chareot.machine.internal.topology;

import java.util.Arrays;

/** The greatest flow between two vertices of an undirected graph, by Dinic's algorithm. */
final class MaxFlow {
  private static final int NONE = -1;

  private final int[] firstArc;
  private final int[] nextArc;
  private final int[] head;
  private final double[] spare;
  private int arcs;

  MaxFlow(int vertices, int edges) {
    firstArc = new int[vertices];
    Arrays.fill(firstArc, NONE);
    nextArc = new int[2 * edges];
    head = new int[2 * edges];
    spare = new double[2 * edges];
  }

  /** Adds two arcs, whose numbers differ in the last bit. */
  void join(int a, int b, double capacity) {
    addArc(a, b, capacity);
    addArc(b, a, capacity);
  }

  private void addArc(int from, int to, double capacity) {
    nextArc[arcs] = firstArc[from];
    head[arcs] = to;
    spare[arcs] = capacity;
    firstArc[from] = arcs++;
  }

  /** Uses the capacities up, so it can be asked once. */
  double between(int source, int sink) {
    double flow = 0;
    for (int[] level = levels(source); level[sink] != NONE; level = levels(source)) {
      flow += blockingFlow(source, sink, level);
    }
    return flow;
  }

  private int[] levels(int source) {
    int[] level = new int[firstArc.length];
    Arrays.fill(level, NONE);
    level[source] = 0;
    int[] queue = new int[firstArc.length];
    int end = 0;
    queue[end++] = source;
    for (int at = 0; at < end; at++) {
      for (int arc = firstArc[queue[at]]; arc != NONE; arc = nextArc[arc]) {
        if (spare[arc] > 0 && level[head[arc]] == NONE) {
          level[head[arc]] = level[queue[at]] + 1;
          queue[end++] = head[arc];
        }
      }
    }
    return level;
  }

  private double blockingFlow(int source, int sink, int[] level) {
    int[] untried = firstArc.clone();
    int[] path = new int[firstArc.length];
    int length = 0;
    double flow = 0;
    while (untried[source] != NONE) {
      int at = length == 0 ? source : head[path[length - 1]];
      int arc = untried[at];
      if (at == sink) {
        flow += fill(path, length);
        length = 0;
      } else if (arc == NONE) {
        level[at] = NONE;
        length--;
      } else if (spare[arc] > 0 && level[head[arc]] == level[at] + 1) {
        path[length++] = arc;
      } else {
        untried[at] = nextArc[arc];
      }
    }
    return flow;
  }

  private double fill(int[] path, int length) {
    double least = Arrays.stream(path, 0, length).mapToDouble(arc -> spare[arc]).min().orElse(0);
    for (int at = 0; at < length; at++) {
      spare[path[at]] -= least;
      spare[path[at] ^ 1] += least;
    }
    return least;
  }
}
