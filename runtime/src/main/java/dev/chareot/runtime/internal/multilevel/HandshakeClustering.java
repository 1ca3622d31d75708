package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Clusters the vertices of one level along heavy edges, across JVMs.
 *
 * <ol>
 *   <li>Each free vertex chooses its best free neighbour, and two that choose each other pair up.
 *   <li>A vertex that is left asks to join a neighbour's pair, whose holder sees to the limit.
 *   <li>Of those still left, two in one JVM merge if they have the same best neighbour, as a hub's
 *       leaves do, or none.
 * </ol>
 */
final class HandshakeClustering {
  private static final int HANDSHAKES = 2;
  private static final int NONE = -1;

  /** Ratings differ by up to this part at random, so that equal edges do not all choose one way. */
  private static final double NOISE = 0.01;

  private final Supersteps steps;
  private final GraphShare graph;
  private final ClusterRules rules;
  private final double mostLoad;
  private final long salt;

  /** For each own vertex, its cluster if it has one, and the load of that. */
  private final long[] clusterOf;

  private final float[] clusterLoads;

  /** For own vertices and ghosts: a label that partners must share, or none, and the load. */
  private long[] states = {};

  private HandshakeClustering(Supersteps steps, GraphShare graph, ClusterRules rules, int level) {
    this.steps = steps;
    this.graph = graph;
    this.rules = rules;
    this.mostLoad = rules.mostLoad();
    this.salt = VertexIds.mix(rules.seed(), level);
    clusterOf = new long[graph.size()];
    clusterLoads = new float[graph.size()];
    Arrays.fill(clusterOf, NONE);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      clusterLoads[vertex] = (float) graph.vertex(vertex).load();
    }
  }

  /**
   * The id of each own vertex's cluster.
   *
   * @param forced whether the last step merges any vertices of a JVM, as the level before hardly
   *     shrank
   */
  static CompletableFuture<long[]> of(
      Supersteps steps, GraphShare graph, ClusterRules rules, int level, boolean forced) {
    HandshakeClustering clustering = new HandshakeClustering(steps, graph, rules, level);
    return clustering
        .shakeHands(HANDSHAKES)
        .thenCompose(paired -> clustering.joinPairs())
        .thenApply(joined -> clustering.mergeTheRest(forced));
  }

  private CompletableFuture<?> shakeHands(int times) {
    if (times == 0) {
      return CompletableFuture.completedFuture(true);
    }
    int[] choices = new int[graph.size()];
    return shareStates(this::isFree)
        .thenCompose(
            shared -> {
              Arrays.setAll(choices, this::choiceOf);
              return graph.withGhosts(
                  steps, vertex -> choices[vertex] == NONE ? NONE : graph.ids[choices[vertex]]);
            })
        .thenCompose(
            chosen -> {
              for (int vertex = 0; vertex < choices.length; vertex++) {
                if (choices[vertex] != NONE && chosen[choices[vertex]] == graph.ids[vertex]) {
                  pair(vertex, choices[vertex]);
                }
              }
              return shakeHands(times - 1).thenApply(done -> true);
            });
  }

  /** Tells the neighbours which vertices may be chosen. */
  private CompletableFuture<?> shareStates(IntPredicate eligible) {
    return graph
        .withGhosts(
            steps,
            vertex ->
                Words.pair(eligible.test(vertex) ? labelOf(vertex) : NONE, clusterLoads[vertex]))
        .thenAccept(all -> states = all);
  }

  private boolean isFree(int vertex) {
    return clusterOf[vertex] == NONE && !graph.vertex(vertex).pinned();
  }

  private int labelOf(int vertex) {
    return rules.withinProcessors() ? graph.vertex(vertex).processor() : 0;
  }

  /** The eligible neighbour with the most traffic for the load that they would have together. */
  private int choiceOf(int vertex) {
    int choice = NONE;
    double best = 0;
    int label = labelOf(vertex);
    int end = isFree(vertex) ? graph.starts[vertex + 1] : 0;
    for (int arc = graph.starts[vertex]; arc < end; arc++) {
      int neighbour = graph.neighbours[arc];
      double together = (double) clusterLoads[vertex] + Words.lowFloat(states[neighbour]);
      if (Words.high(states[neighbour]) == label && together <= mostLoad) {
        double noise =
            (double) VertexIds.mix(graph.ids[vertex] ^ graph.ids[neighbour], salt) / Long.MAX_VALUE;
        double rating =
            graph.bytes[arc] * (1 + NOISE * noise) / (together + mostLoad / rules.mostVertices());
        if (rating > best) {
          best = rating;
          choice = neighbour;
        }
      }
    }
    return choice;
  }

  /** A pair takes either's id at random, which keeps the clusters spread evenly over the JVMs. */
  private void pair(int vertex, int partner) {
    long own = graph.ids[vertex];
    long other = graph.ids[partner];
    clusterOf[vertex] = VertexIds.mix(own, salt) < VertexIds.mix(other, salt) ? own : other;
    clusterLoads[vertex] += Words.lowFloat(states[partner]);
  }

  private CompletableFuture<?> joinPairs() {
    return shareStates(vertex -> clusterOf[vertex] != NONE)
        .thenCompose(shared -> graph.withGhosts(steps, vertex -> clusterOf[vertex]))
        .thenCompose(this::askToJoin);
  }

  private CompletableFuture<Void> askToJoin(long[] clusters) {
    int[] choices = IntStream.range(0, graph.size()).map(this::choiceOf).toArray();
    int[] applicants =
        IntStream.range(0, graph.size()).filter(vertex -> choices[vertex] != NONE).toArray();
    int[] holders =
        Arrays.stream(applicants)
            .map(vertex -> VertexIds.holderOf(clusters[choices[vertex]]))
            .toArray();
    Outgoing requests = new Outgoing(steps.jvms());
    for (int request = 0; request < applicants.length; request++) {
      int vertex = applicants[request];
      requests.to(holders[request]).add(clusters[choices[vertex]]).addDouble(clusterLoads[vertex]);
    }
    return steps
        .exchange(requests)
        .thenCompose(parcels -> steps.exchange(admit(parcels)))
        .thenAccept(
            parcels -> {
              long[] answers = Parcel.inTurn(parcels, holders);
              for (int request = 0; request < applicants.length; request++) {
                clusterOf[applicants[request]] = answers[request];
              }
            });
  }

  private Outgoing admit(List<Parcel> requests) {
    Outgoing answers = new Outgoing(steps.jvms());
    for (Parcel parcel : requests) {
      while (parcel.hasNext()) {
        long cluster = parcel.next();
        int head = graph.indexOf(cluster);
        double together = clusterLoads[head] + parcel.nextDouble();
        if (together <= mostLoad) {
          clusterLoads[head] = (float) together;
        }
        answers.to(parcel.sender()).add(together <= mostLoad ? cluster : NONE);
      }
    }
    return answers;
  }

  private long[] mergeTheRest(boolean forced) {
    long[] favourites = new long[graph.size()];
    Arrays.setAll(favourites, this::heaviestNeighbourOf);
    List<Integer> rest =
        IntStream.range(0, graph.size())
            .filter(vertex -> isFree(vertex) && clusterLoads[vertex] <= mostLoad)
            .boxed()
            .sorted(
                Comparator.comparingInt(this::labelOf)
                    .thenComparingLong(vertex -> favourites[vertex])
                    .thenComparingInt(vertex -> graph.vertex(vertex).processor())
                    .thenComparingDouble(vertex -> clusterLoads[vertex]))
            .toList();
    for (int next = 1; next < rest.size(); next++) {
      int first = rest.get(next - 1);
      int second = rest.get(next);
      boolean alike =
          favourites[first] == favourites[second]
              && (favourites[first] != NONE
                  || graph.vertex(first).processor() == graph.vertex(second).processor());
      if (isFree(first)
          && (alike || forced)
          && labelOf(first) == labelOf(second)
          && clusterLoads[first] + clusterLoads[second] <= mostLoad) {
        clusterOf[second] = graph.ids[first];
      }
    }
    Arrays.setAll(
        clusterOf, vertex -> clusterOf[vertex] == NONE ? graph.ids[vertex] : clusterOf[vertex]);
    return clusterOf;
  }

  private long heaviestNeighbourOf(int vertex) {
    long heaviest = NONE;
    float most = 0;
    for (int arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++) {
      if (graph.bytes[arc] > most) {
        most = graph.bytes[arc];
        heaviest = graph.ids[graph.neighbours[arc]];
      }
    }
    return heaviest;
  }
}
