package dev.chareot.runtime.internal.multilevel;

/**
 * How far a graph is to be coarsened, and what may merge.
 *
 * @param mostVertices in the coarsest graph
 * @param totalLoad that of the whole graph
 * @param withinProcessors whether only chares of one processor merge, so that the coarse graph has
 *     exactly the current mapping
 */
public record ClusterRules(
    int mostVertices, double totalLoad, boolean withinProcessors, long seed) {
  /** Matching leaves clusters of uneven size, so the heaviest may be this multiple of the mean. */
  private static final double HEAVIEST_OVER_MEAN = 3;

  /** No merger gives more load than this. */
  public double mostLoad() {
    return HEAVIEST_OVER_MEAN * totalLoad / mostVertices;
  }
}
