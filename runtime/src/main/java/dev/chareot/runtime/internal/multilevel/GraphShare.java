package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One JVM's vertices of an undirected graph, with their edges. Each edge is an <em>arc</em> at both
 * of its ends. A <em>ghost</em> is a neighbour in another JVM.
 *
 * <p>Vertices are numbered from 0 in the order of their ids, and the ghosts follow in the same way.
 */
public final class GraphShare {
  private static final int NONE = -1;

  /** A vertex with more neighbours than these stays where the strategy put it. */
  private static final int HUB_DEGREE = 1024;

  final long[] ids;
  final List<Vertex> vertices;
  final int[] starts;
  final int[] neighbours;

  /** Of both directions together, like the messages. */
  final float[] bytes;

  final float[] messages;

  /** Collects a share. Vertices that are given the same id merge, and so do repeated arcs. */
  public static final class Builder {
    private static final int WORDS_PER_ARC = 3;

    private final SortedMap<Long, List<Vertex>> members = new TreeMap<>();
    private final Words arcs = new Words();

    public void add(long id, Vertex vertex) {
      members.computeIfAbsent(id, first -> new ArrayList<>(1)).add(vertex);
    }

    public boolean has(long id) {
      return members.containsKey(id);
    }

    /** Adds one end of an edge. The holder of the other end must add that. */
    public void addArc(long id, long neighbour, float bytes, float messages) {
      if (id != neighbour) {
        arcs.add(id).add(neighbour).add(Words.pair(bytes, messages));
      }
    }

    public GraphShare build() {
      return new GraphShare(this);
    }
  }

  private GraphShare(Builder builder) {
    long[] own = builder.members.keySet().stream().mapToLong(id -> id).toArray();
    vertices =
        builder.members.values().stream()
            .map(Vertex::of)
            .collect(Collectors.toCollection(ArrayList::new));
    Words arcs = builder.arcs;
    long[] ghosts = ghostsOf(arcs, own);
    ids = Arrays.copyOf(own, own.length + ghosts.length);
    System.arraycopy(ghosts, 0, ids, own.length, ghosts.length);

    long[] byVertex = new long[arcs.size() / Builder.WORDS_PER_ARC];
    Arrays.setAll(byVertex, arc -> Words.pair(indexOf(arcs.get(arc * Builder.WORDS_PER_ARC)), arc));
    Arrays.sort(byVertex);
    starts = new int[own.length + 1];
    int[] targets = new int[byVertex.length];
    float[] sumsOfBytes = new float[byVertex.length];
    float[] sumsOfMessages = new float[byVertex.length];
    int[] arcTo = new int[ids.length];
    Arrays.fill(arcTo, NONE);
    int count = 0;
    for (int vertex = 0, next = 0; vertex < own.length; vertex++) {
      for (; next < byVertex.length && Words.high(byVertex[next]) == vertex; next++) {
        int at = (int) byVertex[next] * Builder.WORDS_PER_ARC;
        int neighbour = numberOf(arcs.get(at + 1));
        if (arcTo[neighbour] < starts[vertex]) {
          arcTo[neighbour] = count;
          targets[count++] = neighbour;
        }
        sumsOfBytes[arcTo[neighbour]] += Words.highFloat(arcs.get(at + 2));
        sumsOfMessages[arcTo[neighbour]] += Words.lowFloat(arcs.get(at + 2));
      }
      starts[vertex + 1] = count;
    }
    neighbours = Arrays.copyOf(targets, count);
    bytes = Arrays.copyOf(sumsOfBytes, count);
    messages = Arrays.copyOf(sumsOfMessages, count);
  }

  private static long[] ghostsOf(Words arcs, long[] own) {
    Words foreign = new Words();
    for (int at = 1; at < arcs.size(); at += Builder.WORDS_PER_ARC) {
      if (VertexIds.holderOf(arcs.get(at)) != VertexIds.holderOf(own[0])) {
        foreign.add(arcs.get(at));
      }
    }
    long[] sorted = foreign.toArray();
    Arrays.sort(sorted);
    return IntStream.range(0, sorted.length)
        .filter(at -> at == 0 || sorted[at] != sorted[at - 1])
        .mapToLong(at -> sorted[at])
        .toArray();
  }

  /** The number of this JVM's own vertices. */
  public int size() {
    return vertices.size();
  }

  public Vertex vertex(int number) {
    return vertices.get(number);
  }

  /** Gives a vertex a position, unless it has one. */
  void locate(int number, double[] position) {
    Vertex old = vertex(number);
    if (old.position().length == 0) {
      vertices.set(
          number,
          new Vertex(
              old.name(), old.load(), old.sizeBytes(), old.processor(), old.pinned(), position));
    }
  }

  /** Whether a refinement may move a vertex. */
  boolean mayMove(int number) {
    return !vertex(number).pinned() && degree(number) <= HUB_DEGREE;
  }

  /** What a vertex's edges would cost on a processor, given the processors of its neighbours. */
  double trafficCost(int vertex, int processor, int[] mapping, RefinementRules.Distance distance) {
    double cost = 0;
    for (int arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      cost += bytes[arc] * distance.between(processor, mapping[neighbours[arc]]);
    }
    return cost;
  }

  int degree(int vertex) {
    return starts[vertex + 1] - starts[vertex];
  }

  /** The number of one of this JVM's own vertices. */
  int indexOf(long id) {
    return Arrays.binarySearch(ids, 0, vertices.size(), id);
  }

  private int numberOf(long id) {
    return VertexIds.holderOf(id) == VertexIds.holderOf(ids[0])
        ? indexOf(id)
        : Arrays.binarySearch(ids, vertices.size(), ids.length, id);
  }

  /** The processor that each own vertex is on now. */
  public int[] processors() {
    return vertices.stream().mapToInt(Vertex::processor).toArray();
  }

  /** This JVM's own vertices, with the traffic among them. */
  public LoadGraph innerGraph() {
    LoadGraph.Builder graph = LoadGraph.builder(size());
    for (int vertex = 0; vertex < size(); vertex++) {
      graph.load(vertex, vertex(vertex).load()).sizeBytes(vertex, vertex(vertex).sizeBytes());
      if (vertex(vertex).pinned()) {
        graph.pin(vertex);
      }
      for (int arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        if (neighbours[arc] < size()) {
          graph.edge(vertex, neighbours[arc], bytes[arc] / 2, messages[arc] / 2);
        }
      }
    }
    return graph.build();
  }

  /** Given a value for each own vertex, returns those and one for each ghost. */
  CompletableFuture<long[]> withGhosts(Supersteps steps, IntToLongFunction valueOf) {
    long[] values = new long[ids.length];
    Outgoing outgoing = new Outgoing(steps.jvms());
    int[] lastSent = new int[steps.jvms()];
    Arrays.fill(lastSent, NONE);
    for (int vertex = 0; vertex < size(); vertex++) {
      values[vertex] = valueOf.applyAsLong(vertex);
      for (int arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        int holder = VertexIds.holderOf(ids[neighbours[arc]]);
        if (holder != steps.self() && lastSent[holder] != vertex) {
          lastSent[holder] = vertex;
          outgoing.to(holder).add(values[vertex]);
        }
      }
    }
    // Both sides list the vertices in the order of their ids, so no id need be sent.
    return steps
        .exchange(outgoing)
        .thenApply(
            parcels -> {
              int ghost = size();
              for (Parcel parcel : parcels) {
                while (parcel.hasNext()) {
                  values[ghost++] = parcel.next();
                }
              }
              return values;
            });
  }
}
