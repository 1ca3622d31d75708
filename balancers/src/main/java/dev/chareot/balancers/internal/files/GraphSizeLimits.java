package dev.chareot.balancers.internal.files;

import java.util.Optional;

/**
 * Refuses a header that claims a larger graph than can be held, before anything is allocated for
 * it.
 */
final class GraphSizeLimits {
  /** The most load or bytes in one number, so that no sum or product of them overflows. */
  static final double MOST_AMOUNT = 1e100;

  static final String MOST_AMOUNT_TEXT = "1e100";

  private static final long FEW_VERTICES = 10_000;
  private static final long MOST_VERTICES = 100_000_000;
  private static final long MOST_ARCS = 1_000_000_000;
  private static final double MEGABYTE = 1 << 20;

  // The least that a vertex and one direction of an edge take while a graph is built.
  private static final double VERTEX_BYTES = 90;
  private static final double ARC_BYTES = 12;

  private GraphSizeLimits() {}

  /**
   * Checks a header's counts against the limits, the heap and the file's length, since each vertex
   * takes at least a byte. An arc is one direction of an edge.
   *
   * @return the number of vertices
   */
  static int require(WordScanner header, long vertices, double arcs) {
    Optional<String> cause = shortfall(vertices, arcs);
    if (cause.isPresent()) {
      throw header.error(cause.get());
    }
    // A small graph is read anyway, since the line where its file ends makes a better message.
    if (vertices > FEW_VERTICES && vertices > header.mostBytes()) {
      throw header.error(
          "the file is cut off: it is too short for %d vertices".formatted(vertices));
    }
    return (int) vertices;
  }

  /** Why a graph of this size cannot be held, if it cannot. */
  static Optional<String> shortfall(long vertices, double arcs) {
    if (vertices > MOST_VERTICES || arcs > MOST_ARCS) {
      return Optional.of(
          "the graph is past the limit of %d vertices and %d edges"
              .formatted(MOST_VERTICES, MOST_ARCS / 2));
    }
    double bytes = vertices * VERTEX_BYTES + arcs * ARC_BYTES;
    if (bytes > Runtime.getRuntime().maxMemory()) {
      return Optional.of(
          "the graph needs a heap of over %d MB; raise -Xmx in JAVA_TOOL_OPTIONS"
              .formatted((long) (bytes / MEGABYTE)));
    }
    return Optional.empty();
  }
}
