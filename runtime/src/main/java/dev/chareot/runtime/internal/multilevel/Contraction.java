package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A graph whose vertices are the clusters of a finer one, each held by the JVM that its id names.
 */
final class Contraction {
  private final Supersteps steps;
  private final GraphShare coarse;

  /** For each of this JVM's fine vertices, the JVM that it went to. */
  private final int[] holders;

  /** For each fine vertex that came here, its sender and its cluster, in the order of arrival. */
  private final int[] senders;

  private final int[] clusters;

  private Contraction(Supersteps steps, int[] holders, List<Parcel> parcels) {
    this.steps = steps;
    this.holders = holders;
    GraphShare.Builder builder = new GraphShare.Builder();
    Words from = new Words();
    Words into = new Words();
    for (Parcel parcel : parcels) {
      while (parcel.hasNext()) {
        long cluster = parcel.next();
        from.add(parcel.sender());
        into.add(cluster);
        builder.add(cluster, Vertex.read(parcel));
        for (int left = parcel.nextInt(); left > 0; left--) {
          long neighbour = parcel.next();
          long traffic = parcel.next();
          builder.addArc(cluster, neighbour, Words.highFloat(traffic), Words.lowFloat(traffic));
        }
      }
    }
    coarse = builder.build();
    senders = IntStream.range(0, from.size()).map(member -> (int) from.get(member)).toArray();
    clusters =
        IntStream.range(0, into.size()).map(member -> coarse.indexOf(into.get(member))).toArray();
  }

  /** Contracts a graph, given the id of each own vertex's cluster. */
  static CompletableFuture<Contraction> of(Supersteps steps, GraphShare fine, long[] clusterOf) {
    int[] holders = Arrays.stream(clusterOf).mapToInt(VertexIds::holderOf).toArray();
    return fine.withGhosts(steps, vertex -> clusterOf[vertex])
        .thenCompose(all -> steps.exchange(toClusters(fine, all, steps.jvms())))
        .thenApply(parcels -> new Contraction(steps, holders, parcels));
  }

  private static Outgoing toClusters(GraphShare fine, long[] clusterOf, int jvms) {
    Outgoing outgoing = new Outgoing(jvms);
    for (int vertex = 0; vertex < fine.size(); vertex++) {
      long cluster = clusterOf[vertex];
      Words words = outgoing.to(VertexIds.holderOf(cluster)).add(cluster);
      fine.vertex(vertex).write(words);
      int outer = 0;
      for (int arc = fine.starts[vertex]; arc < fine.starts[vertex + 1]; arc++) {
        outer += clusterOf[fine.neighbours[arc]] == cluster ? 0 : 1;
      }
      words.add(outer);
      for (int arc = fine.starts[vertex]; arc < fine.starts[vertex + 1]; arc++) {
        if (clusterOf[fine.neighbours[arc]] != cluster) {
          words
              .add(clusterOf[fine.neighbours[arc]])
              .add(Words.pair(fine.bytes[arc], fine.messages[arc]));
        }
      }
    }
    return outgoing;
  }

  GraphShare coarse() {
    return coarse;
  }

  /** Gives each fine vertex the value of its cluster. */
  CompletableFuture<int[]> project(int[] ofClusters) {
    Outgoing outgoing = new Outgoing(steps.jvms());
    for (int member = 0; member < senders.length; member++) {
      outgoing.to(senders[member]).add(ofClusters[clusters[member]]);
    }
    return steps.exchange(outgoing).thenApply(parcels -> ints(Parcel.inTurn(parcels, holders)));
  }

  /** Gives each cluster the value that its members share. */
  CompletableFuture<int[]> restrict(int[] ofMembers) {
    Outgoing outgoing = new Outgoing(steps.jvms());
    for (int vertex = 0; vertex < holders.length; vertex++) {
      outgoing.to(holders[vertex]).add(ofMembers[vertex]);
    }
    return steps
        .exchange(outgoing)
        .thenApply(
            parcels -> {
              long[] values = Parcel.inTurn(parcels, senders);
              int[] ofClusters = new int[coarse.size()];
              for (int member = 0; member < values.length; member++) {
                ofClusters[clusters[member]] = (int) values[member];
              }
              return ofClusters;
            });
  }

  static int[] ints(long[] values) {
    return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
  }
}
