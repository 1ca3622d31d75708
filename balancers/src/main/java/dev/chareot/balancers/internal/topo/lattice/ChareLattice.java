package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A regular grid that the chares lie on, as found from their traffic.
 *
 * @param sizes the number of cells along each axis
 * @param wraps whether each axis is periodic
 * @param places for each axis, each chare's place, from 0 up to the size
 */
public record ChareLattice(int[] sizes, boolean[] wraps, double[][] places) {
  /** A 5-dimensional stencil with all of its diagonals has 242 neighbours. */
  private static final int MAX_DEGREE = 256;

  /** On a grid, the degree depends only on how near a cell is to each face. */
  private static final int MAX_DISTINCT_DEGREES = 16;

  /** The grid of a graph, if all of it is one, or all but its {@link AuxiliaryVertices}. */
  public static Optional<ChareLattice> find(CsrGraph graph, double[] loads) {
    return ofStencil(graph)
        .or(
            () ->
                AuxiliaryVertices.of(graph, loads)
                    .flatMap(found -> ofStencil(found.core()).map(found::spread)));
  }

  private static Optional<ChareLattice> ofStencil(CsrGraph graph) {
    int[] degrees = IntStream.range(0, graph.size()).map(graph::degree).distinct().toArray();
    if (degrees.length > MAX_DISTINCT_DEGREES
        || Arrays.stream(degrees).anyMatch(degree -> degree == 0 || degree > MAX_DEGREE)) {
      return Optional.empty();
    }
    return LatticeRecognizer.of(graph)
        .or(() -> LatticeRecognizer.of(DiagonalPruning.byWeight(graph)))
        .or(() -> LatticeRecognizer.of(DiagonalPruning.byOverlap(graph)));
  }

  /** The number of axes. */
  public int axes() {
    return sizes.length;
  }
}
