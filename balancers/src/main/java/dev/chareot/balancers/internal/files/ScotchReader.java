package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.LoadGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Reads a Scotch source graph: a version, counts, a base and flags, then each vertex's label, load,
 * degree and arcs. As in Scotch, numbers may be spread over lines in any way.
 */
final class ScotchReader {
  private final WordScanner scanner;
  private final long countsLine;
  private final int vertices;
  private final long arcs;
  private final long base;
  private final boolean hasLabels;
  private final boolean hasEdgeWeights;
  private final boolean hasLoads;

  private record Arc(long end, double weight, long line) {}

  private record Vertex(long label, double load, List<Arc> arcs, long line) {}

  /** Reads the rest of a header whose first word, the version, has been read. */
  ScotchReader(WordScanner scanner, long version) {
    this.scanner = scanner;
    if (version != 0) {
      throw scanner.error(
          "Scotch's format version %d is not supported; expected 0".formatted(version));
    }
    long vertexCount = next().count("the vertex count");
    arcs = next().count("the arc count");
    countsLine = scanner.line();
    vertices = GraphSizeLimits.require(scanner, vertexCount, (double) arcs);
    base = next().whole("the base", 0, 1);
    FormatFlags flags = FormatFlags.read(next(), "the flag word");
    hasLabels = flags.hundreds();
    hasEdgeWeights = flags.tens();
    hasLoads = flags.units();
  }

  ParsedWorkload read() {
    ParsedWorkload parsed =
        hasLabels ? readLabelled() : fill(VertexLabels.counting(vertices, base), this::readVertex);
    if (scanner.seekWord()) {
      throw scanner.error("there are more vertices than the header's " + vertices);
    }
    return parsed;
  }

  /** An arc may name a label that comes later, so all vertices are read first. */
  private ParsedWorkload readLabelled() {
    List<Vertex> all = IntStream.range(0, vertices).mapToObj(this::readVertex).toList();
    return fill(VertexLabels.listing(all.stream().mapToLong(Vertex::label).toArray()), all::get);
  }

  private ParsedWorkload fill(VertexLabels labels, IntFunction<Vertex> source) {
    ParsedWorkload parsed = new ParsedWorkload(labels);
    AdjacencyListCollector adjacency = new AdjacencyListCollector(scanner, parsed);
    for (int number = 0; number < vertices; number++) {
      Vertex vertex = source.apply(number);
      if (labels.vertexOf(vertex.label()) != number) {
        throw scanner.errorAt(
            vertex.line(), "the label %d is used twice".formatted(vertex.label()));
      }
      parsed.graph().load(number, vertex.load());
      for (Arc arc : vertex.arcs()) {
        adjacency.add(end(arc, labels), arc.weight(), arc.line());
      }
      adjacency.endVertex(vertex.line());
    }
    parsed.checkWith(graph -> check(graph, adjacency));
    return parsed;
  }

  private int end(Arc arc, VertexLabels labels) {
    int end = labels.vertexOf(arc.end());
    if (end == VertexLabels.NONE) {
      String range =
          hasLabels ? "a vertex's label" : "from %d to %d".formatted(base, base + vertices - 1);
      throw scanner.errorAt(arc.line(), "neighbour %d is not %s".formatted(arc.end(), range));
    }
    return end;
  }

  private Vertex readVertex(int number) {
    if (!scanner.seekWord()) {
      throw scanner.error("the file ends after %d of its %d vertices".formatted(number, vertices));
    }
    long line = scanner.line();
    long label = hasLabels ? scanner.count("the label") : base + number;
    double load = hasLoads ? next().amount("the vertex weight") : 1;
    long degree = next().whole("the degree", 0, vertices);
    List<Arc> own = new ArrayList<>();
    while (own.size() < degree) {
      double weight = hasEdgeWeights ? next().amount("the edge weight") : 1;
      own.add(new Arc(next().count("neighbour"), weight, scanner.line()));
    }
    return new Vertex(label, load, own, line);
  }

  private void check(LoadGraph graph, AdjacencyListCollector adjacency) {
    adjacency.requireSymmetry(graph);
    if (graph.edges().size() != arcs) {
      throw scanner.errorAt(
          countsLine,
          "the header gives %d arcs, but there are %d, two for each edge"
              .formatted(arcs, graph.edges().size()));
    }
  }

  private WordScanner next() {
    if (!scanner.seekWord()) {
      throw scanner.error("the file is cut off");
    }
    return scanner;
  }
}
