package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/**
 * Adds an undirected graph to a workload from each vertex's list of neighbours, in vertex order. It
 * checks the rules of METIS and Scotch: no loops, no repeats, and each edge listed alike at both
 * ends.
 */
final class AdjacencyListCollector {
  private static final int FIRST_CAPACITY = 64;

  private final WordScanner scanner;
  private final ParsedWorkload parsed;
  private final long[] lines;
  private final int[] firstArcs;
  private final double[] weightTo;
  private final int[] listedBy;
  private int[] neighbours = new int[FIRST_CAPACITY];
  private int degree;
  private int vertex;

  AdjacencyListCollector(WordScanner scanner, ParsedWorkload parsed) {
    this.scanner = scanner;
    this.parsed = parsed;
    int vertices = parsed.labels().count();
    lines = new long[vertices];
    firstArcs = new int[vertices + 1];
    weightTo = new double[vertices];
    listedBy = new int[vertices];
    Arrays.fill(listedBy, VertexLabels.NONE);
  }

  /** Adds a neighbour, found on the given line, to the current vertex. */
  void add(int neighbour, double weight, long line) {
    if (neighbour == vertex) {
      throw scanner.errorAt(line, "vertex %d lists itself".formatted(label(vertex)));
    }
    if (listedBy[neighbour] == vertex) {
      throw scanner.errorAt(
          line, "vertex %d lists %d twice".formatted(label(vertex), label(neighbour)));
    }
    if (degree == neighbours.length) {
      neighbours = Arrays.copyOf(neighbours, 2 * degree);
    }
    neighbours[degree++] = neighbour;
    listedBy[neighbour] = vertex;
    weightTo[neighbour] = weight;
  }

  /** Ends the current vertex. An edge sends half its weight each way, in one message. */
  void endVertex(long line) {
    Arrays.sort(neighbours, 0, degree);
    for (int at = 0; at < degree; at++) {
      parsed.graph().edge(vertex, neighbours[at], weightTo[neighbours[at]] / 2, 1);
    }
    lines[vertex] = line;
    firstArcs[vertex + 1] = firstArcs[vertex] + degree;
    vertex++;
    degree = 0;
  }

  /** Refuses an edge that one end lacks or weighs differently. */
  void requireSymmetry(LoadGraph graph) {
    List<Edge> arcs = graph.edges();
    // Senders come in rising order, so each vertex's list is walked once.
    int[] cursors = firstArcs.clone();
    for (Edge arc : arcs) {
      int end = firstArcs[arc.to() + 1];
      int back = cursors[arc.to()];
      while (back < end && arcs.get(back).to() < arc.from()) {
        back++;
      }
      cursors[arc.to()] = back;
      if (back == end || arcs.get(back).to() != arc.from()) {
        throw refusal(arc, "which does not list it in turn");
      }
      double bytesBack = arcs.get(back).bytes();
      if (bytesBack != arc.bytes()) {
        throw refusal(
            arc,
            "with weight %s here and %s there".formatted(weight(arc.bytes()), weight(bytesBack)));
      }
    }
  }

  private IllegalArgumentException refusal(Edge arc, String fault) {
    return scanner.errorAt(
        lines[arc.from()],
        "vertex %d lists vertex %d of line %d, %s"
            .formatted(label(arc.from()), label(arc.to()), lines[arc.to()], fault));
  }

  private long label(int ofVertex) {
    return parsed.labels().of(ofVertex);
  }

  private static String weight(double bytesOneWay) {
    return BigDecimal.valueOf(2 * bytesOneWay).stripTrailingZeros().toPlainString();
  }
}
