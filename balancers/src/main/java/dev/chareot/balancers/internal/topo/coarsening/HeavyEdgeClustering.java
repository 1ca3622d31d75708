package dev.chareot.balancers.internal.topo.coarsening;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Merges a graph's vertices along heavy edges. It is heavy-edge matching, except that a vertex with
 * no free partner may join a neighbour's cluster.
 */
public final class HeavyEdgeClustering {
  /** The label of a vertex that joins no other. */
  public static final int NEVER_MERGED = -1;

  private static final int UNCLUSTERED = -1;

  /** Vertices are shuffled only among so many, which keeps the visit within the caches. */
  private static final int WINDOW = 4096;

  private final CsrGraph graph;
  private final double[] loads;
  private final int[] labels;
  private final double maxLoad;
  private final int[] clusterOf;
  private final double[] clusterLoads;
  private int count;

  /**
   * Clusters the vertices.
   *
   * @param labels only vertices with the same label merge
   * @param maxLoad no merger gives more load than this
   */
  public HeavyEdgeClustering(
      CsrGraph graph, double[] loads, int[] labels, double maxLoad, SplittableRandom random) {
    this.graph = graph;
    this.loads = loads;
    this.labels = labels;
    this.maxLoad = maxLoad;
    clusterOf = new int[graph.size()];
    clusterLoads = new double[graph.size()];
    Arrays.fill(clusterOf, UNCLUSTERED);
    for (int vertex : shuffled(graph.size(), random)) {
      if (clusterOf[vertex] == UNCLUSTERED) {
        cluster(vertex);
      }
    }
    numberInVertexOrder();
  }

  /** The number of clusters. */
  public int count() {
    return count;
  }

  /** Each vertex's cluster. */
  public int[] clusterOf() {
    return clusterOf;
  }

  /**
   * Matches a vertex with a free neighbour if it can. Otherwise the vertex joins a neighbour's
   * cluster, since a hub's many leaves could not be coarsened in any other way.
   */
  private void cluster(int vertex) {
    int mate = closest(vertex, true);
    if (mate != UNCLUSTERED) {
      join(mate, count++);
    } else {
      mate = closest(vertex, false);
    }
    join(vertex, mate == UNCLUSTERED ? count++ : clusterOf[mate]);
  }

  private int closest(int vertex, boolean unclustered) {
    int closest = UNCLUSTERED;
    double bestRating = 0;
    int end = labels[vertex] == NEVER_MERGED ? 0 : graph.starts()[vertex + 1];
    for (int arc = graph.starts()[vertex]; arc < end; arc++) {
      int neighbour = graph.neighbours()[arc];
      if ((clusterOf[neighbour] == UNCLUSTERED) == unclustered
          && labels[neighbour] == labels[vertex]) {
        double together =
            loads[vertex] + (unclustered ? loads[neighbour] : clusterLoads[clusterOf[neighbour]]);
        double rating = graph.weights()[arc] / (together + maxLoad / graph.size());
        if (together <= maxLoad && rating > bestRating) {
          closest = neighbour;
          bestRating = rating;
        }
      }
    }
    return closest;
  }

  private void join(int vertex, int cluster) {
    clusterOf[vertex] = cluster;
    clusterLoads[cluster] += loads[vertex];
  }

  private void numberInVertexOrder() {
    int[] numbers = new int[count];
    Arrays.fill(numbers, UNCLUSTERED);
    int next = 0;
    for (int vertex = 0; vertex < clusterOf.length; vertex++) {
      if (numbers[clusterOf[vertex]] == UNCLUSTERED) {
        numbers[clusterOf[vertex]] = next++;
      }
      clusterOf[vertex] = numbers[clusterOf[vertex]];
    }
  }

  private static int[] shuffled(int size, SplittableRandom random) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = i - random.nextInt(i % WINDOW + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }
}
