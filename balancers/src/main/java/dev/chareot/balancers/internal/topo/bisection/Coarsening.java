package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.Groups;
import dev.chareot.balancers.internal.topo.cost.Graph;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Merges a cut's vertices along heavy edges, into a smaller cut of the same shape. */
final class Coarsening {
  private static final int ALONE = -1;

  /** A cluster stays below this part of the load, so that even halves remain possible. */
  private static final double MAX_CLUSTER_SHARE = 1.0 / 12;

  private final Cut fine;
  private final int[] clusterOf;
  private final double[] clusterLoads;
  private final double maxLoad;
  private int clusters;

  Coarsening(Cut fine, SplittableRandom random) {
    this.fine = fine;
    clusterOf = new int[fine.size()];
    clusterLoads = new double[fine.size()];
    maxLoad = MAX_CLUSTER_SHARE * fine.totalLoad();
    Arrays.fill(clusterOf, ALONE);
    for (int vertex : shuffled(fine.size(), random)) {
      if (clusterOf[vertex] == ALONE) {
        cluster(vertex);
      }
    }
  }

  int clusters() {
    return clusters;
  }

  /** The smaller cut. Its slack is wider, since the finer levels can make up the difference. */
  Cut coarse() {
    Graph graph = fine.graph();
    Groups members = Groups.byKey(clusterOf, clusterOf.length, clusters);
    Graph.Builder merged = new Graph.Builder(clusters, graph.starts()[graph.size()]);
    double[] pulls = new double[clusters];
    double heaviest = 0;
    for (int cluster = 0; cluster < clusters; cluster++) {
      for (int rank = 0; rank < members.size(cluster); rank++) {
        int vertex = members.item(cluster, rank);
        pulls[cluster] += fine.pulls()[vertex];
        for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
          merged.add(clusterOf[graph.neighbours()[arc]], graph.weights()[arc]);
        }
      }
      merged.endRow();
      heaviest = Math.max(heaviest, clusterLoads[cluster]);
    }
    double[] loads = Arrays.copyOf(clusterLoads, clusters);
    return new Cut(merged.build(), loads, pulls, fine.target(), Math.max(fine.slack(), heaviest));
  }

  /** Gives each vertex the side of its cluster. */
  byte[] project(byte[] coarseSides) {
    byte[] sides = new byte[clusterOf.length];
    for (int vertex = 0; vertex < sides.length; vertex++) {
      sides[vertex] = coarseSides[clusterOf[vertex]];
    }
    return sides;
  }

  /** Pairs are best, but a hub's many leaves can only shrink by joining its cluster. */
  private void cluster(int vertex) {
    int mate = closest(vertex, true);
    if (mate != ALONE) {
      join(mate, clusters++);
    } else {
      mate = closest(vertex, false);
    }
    join(vertex, mate == ALONE ? clusters++ : clusterOf[mate]);
  }

  private int closest(int vertex, boolean alone) {
    Graph graph = fine.graph();
    int closest = ALONE;
    double bestRating = 0;
    for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
      int neighbour = graph.neighbours()[arc];
      if ((clusterOf[neighbour] == ALONE) == alone) {
        double theirs = alone ? fine.loads()[neighbour] : clusterLoads[clusterOf[neighbour]];
        double together = fine.loads()[vertex] + theirs;
        double rating = graph.weights()[arc] / (together + maxLoad / fine.size());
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
    clusterLoads[cluster] += fine.loads()[vertex];
  }

  private static int[] shuffled(int size, SplittableRandom random) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }
}
