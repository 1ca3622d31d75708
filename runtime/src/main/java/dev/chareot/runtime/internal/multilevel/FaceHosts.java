package dev.chareot.runtime.internal.multilevel;

/**
 * Chooses the JVM that anneals each vertex in a round. A vertex belongs to the <em>face</em>
 * between its processor and the nearest other one. Both sides of a face go to one of their two
 * JVMs, which can then trade vertices across it. The choice changes with each round, so the seams
 * move.
 */
final class FaceHosts {
  static final int NONE = -1;

  /** Vertices that lie deeper inside their processor sit a round out. */
  private static final int MOST_DEPTH = 4;

  private FaceHosts() {}

  /** The host of each own vertex, or none, given the processors of those and of the ghosts. */
  static int[] of(GraphShare graph, int[] mapping, int[] jvmOfProcessor, long salt) {
    int[] across = new int[graph.size()];
    int[] queue = new int[graph.size()];
    int end = 0;
    for (int vertex = 0; vertex < across.length; vertex++) {
      across[vertex] = heaviestOther(graph, mapping, vertex, salt);
      if (across[vertex] != NONE) {
        queue[end++] = vertex;
      }
    }
    for (int depth = 1, next = 0; depth < MOST_DEPTH; depth++) {
      for (int layerEnd = end; next < layerEnd; next++) {
        int vertex = queue[next];
        for (int arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++) {
          int neighbour = graph.neighbours[arc];
          if (neighbour < across.length && across[neighbour] == NONE) {
            across[neighbour] = across[vertex];
            queue[end++] = neighbour;
          }
        }
      }
    }
    int[] hosts = new int[across.length];
    for (int vertex = 0; vertex < hosts.length; vertex++) {
      boolean fixed = across[vertex] == NONE || !graph.mayMove(vertex);
      hosts[vertex] =
          fixed
              ? NONE
              : either(jvmOfProcessor[mapping[vertex]], jvmOfProcessor[across[vertex]], salt);
    }
    return hosts;
  }

  private static int heaviestOther(GraphShare graph, int[] mapping, int vertex, long salt) {
    int other = NONE;
    float most = 0;
    for (int arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++) {
      int processor = mapping[graph.neighbours[arc]];
      if (processor != mapping[vertex]
          && (graph.bytes[arc] > most
              || (graph.bytes[arc] == most && either(processor, other, salt) == processor))) {
        most = graph.bytes[arc];
        other = processor;
      }
    }
    return other;
  }

  private static int either(int first, int second, long salt) {
    return VertexIds.mix(first, salt) > VertexIds.mix(second, salt) ? first : second;
  }
}
