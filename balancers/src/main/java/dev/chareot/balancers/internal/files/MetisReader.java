package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.LoadGraph;

/** Reads a METIS graph: a header, then a line for each vertex with its neighbours from 1. */
final class MetisReader {
  private static final int MOST_WEIGHTS = 1 << 16;

  private final WordScanner scanner;
  private final long headerLine;
  private final int vertices;
  private final long edges;
  private final boolean hasSizes;
  private final boolean hasEdgeWeights;
  private final int vertexWeights;

  /** Reads the rest of a header whose first word, the number of vertices, has been read. */
  MetisReader(WordScanner scanner, long vertexCount) {
    this.scanner = scanner;
    headerLine = scanner.line();
    edges = scanner.count("the edge count");
    vertices = GraphSizeLimits.require(scanner, vertexCount, 2.0 * edges);
    FormatFlags flags =
        scanner.hasWord() ? FormatFlags.read(scanner, "the format code") : FormatFlags.NONE;
    int constraints =
        scanner.hasWord()
            ? (int) scanner.whole("the number of vertex weights", 0, MOST_WEIGHTS)
            : 0;
    scanner.endLine("at most four numbers in the header");
    if (constraints > 1 && !flags.tens()) {
      throw scanner.error("the header counts vertex weights, but its format code has none");
    }
    hasSizes = flags.hundreds();
    hasEdgeWeights = flags.units();
    vertexWeights = flags.tens() ? Math.max(1, constraints) : 0;
  }

  ParsedWorkload read() {
    ParsedWorkload parsed = new ParsedWorkload(VertexLabels.counting(vertices, 1));
    AdjacencyListCollector adjacency = new AdjacencyListCollector(scanner, parsed);
    for (int vertex = 0; vertex < vertices; vertex++) {
      // Where a line need not start with a weight, a blank one is a vertex without neighbours.
      if (!((hasSizes || vertexWeights > 0) ? scanner.nextFilledLine() : scanner.nextLine())) {
        throw scanner.error(
            "the file ends after %d of its %d vertices".formatted(vertex, vertices));
      }
      readWeights(vertex, parsed.graph());
      readNeighbours(adjacency);
    }
    if (scanner.nextFilledLine()) {
      throw scanner.error(
          "there are more vertices than the header's %d%s"
              .formatted(vertices, vertexWeights > 0 ? "" : "; a blank line counts as one"));
    }
    if (vertexWeights > 1) {
      parsed
          .warnings()
          .add("each vertex has %d weights; the first is its load".formatted(vertexWeights));
    }
    parsed.checkWith(graph -> check(graph, adjacency));
    return parsed;
  }

  private void readWeights(int vertex, LoadGraph.Builder graph) {
    if (hasSizes) {
      graph.sizeBytes(vertex, scanner.count("the vertex size"));
    }
    graph.load(vertex, vertexWeights > 0 ? scanner.amount("the vertex weight") : 1);
    for (int weight = 1; weight < vertexWeights; weight++) {
      scanner.amount("the vertex weight");
    }
  }

  private void readNeighbours(AdjacencyListCollector adjacency) {
    while (scanner.hasWord()) {
      int neighbour = (int) scanner.whole("neighbour", 1, vertices) - 1;
      adjacency.add(
          neighbour, hasEdgeWeights ? scanner.amount("the edge weight") : 1, scanner.line());
    }
    adjacency.endVertex(scanner.line());
  }

  private void check(LoadGraph graph, AdjacencyListCollector adjacency) {
    adjacency.requireSymmetry(graph);
    int found = graph.edges().size() / 2;
    if (found != edges) {
      throw scanner.errorAt(
          headerLine, "the header gives %d edges, but there are %d".formatted(edges, found));
    }
  }
}
