package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Recognizes a graph that is a Cartesian product of paths and cycles, and finds each vertex's
 * coordinates.
 *
 * <p>From a corner, each axis is followed in a straight line: two edges in a row are straight
 * unless they are two sides of a square. Every other vertex then takes its coordinates from its
 * neighbours nearer the corner. A cycle of four is a square, and so comes out as two axes of two.
 */
final class LatticeRecognizer {
  private static final int NONE = -1;
  private static final int MAX_AXES = 12;

  private final CsrGraph graph;
  private final int corner;
  private final List<int[]> lines = new ArrayList<>();
  private final boolean[] onLine;

  private LatticeRecognizer(CsrGraph graph, int corner) {
    this.graph = graph;
    this.corner = corner;
    onLine = new boolean[graph.size()];
    onLine[corner] = true;
  }

  static Optional<ChareLattice> of(CsrGraph graph) {
    int corner = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (graph.degree(vertex) > 2 * MAX_AXES) {
        return Optional.empty();
      }
      corner = graph.degree(vertex) < graph.degree(corner) ? vertex : corner;
    }
    return new LatticeRecognizer(graph, corner).factor();
  }

  private Optional<ChareLattice> factor() {
    for (int first : neighbours(corner).toArray()) {
      if (!onLine[first]) {
        lines.add(follow(first));
      }
    }
    double cells = lines.stream().mapToDouble(line -> line.length).reduce(1, (a, b) -> a * b);
    if (cells != graph.size() || lines.isEmpty() || lines.size() > MAX_AXES) {
      return Optional.empty();
    }
    int[] sizes = lines.stream().mapToInt(line -> line.length).toArray();
    boolean[] wraps = new boolean[sizes.length];
    for (int axis = 0; axis < sizes.length; axis++) {
      wraps[axis] = sizes[axis] > 2 && areAdjacent(corner, lines.get(axis)[sizes[axis] - 1]);
    }
    ChareLattice lattice = new ChareLattice(sizes, wraps, new double[sizes.length][graph.size()]);
    spread(lattice);
    return Optional.of(lattice).filter(this::fillsEveryCell).filter(this::hasOnlySingleSteps);
  }

  private int[] follow(int first) {
    IntStream.Builder line = IntStream.builder().add(corner);
    int before = corner;
    int at = first;
    while (at != NONE) {
      line.add(at);
      onLine[at] = true;
      int next = straightOn(before, at);
      before = at;
      at = next;
    }
    return line.build().toArray();
  }

  private int straightOn(int before, int at) {
    return neighbours(at)
        .filter(next -> !onLine[next])
        .filter(
            next -> neighbours(next).noneMatch(other -> other != at && areAdjacent(other, before)))
        .findFirst()
        .orElse(NONE);
  }

  /** Along each axis, a vertex is as far from the corner as the farthest neighbour before it. */
  private void spread(ChareLattice lattice) {
    boolean[] placed = onLine.clone();
    for (int axis = 0; axis < lattice.axes(); axis++) {
      for (int place = 0; place < lattice.sizes()[axis]; place++) {
        lattice.places()[axis][lines.get(axis)[place]] = place;
      }
    }
    int[] depths = new int[graph.size()];
    Arrays.fill(depths, Integer.MAX_VALUE - 1);
    depths[corner] = 0;
    for (int vertex : graph.breadthFirst(corner)) {
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        int next = graph.neighbours()[arc];
        if (depths[next] > depths[vertex]) {
          depths[next] = depths[vertex] + 1;
          inherit(lattice, vertex, next, placed);
        }
      }
    }
  }

  private static void inherit(ChareLattice lattice, int from, int to, boolean[] placed) {
    for (int axis = 0; axis < lattice.axes() && !placed[to]; axis++) {
      double[] places = lattice.places()[axis];
      if (distanceFromCorner(lattice, axis, places[from])
          > distanceFromCorner(lattice, axis, places[to])) {
        places[to] = places[from];
      }
    }
  }

  private static double distanceFromCorner(ChareLattice lattice, int axis, double place) {
    return lattice.wraps()[axis] ? Math.min(place, lattice.sizes()[axis] - place) : place;
  }

  private boolean fillsEveryCell(ChareLattice lattice) {
    BitSet filled = new BitSet(graph.size());
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int cell = 0;
      for (int axis = 0; axis < lattice.axes(); axis++) {
        cell = cell * lattice.sizes()[axis] + (int) lattice.places()[axis][vertex];
      }
      filled.set(cell);
    }
    return filled.cardinality() == graph.size();
  }

  private boolean hasOnlySingleSteps(ChareLattice lattice) {
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        double steps = 0;
        for (int axis = 0; axis < lattice.axes(); axis++) {
          double[] places = lattice.places()[axis];
          steps +=
              distanceFromCorner(
                  lattice, axis, Math.abs(places[vertex] - places[graph.neighbours()[arc]]));
        }
        if (steps != 1) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean areAdjacent(int vertex, int other) {
    for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
      if (graph.neighbours()[arc] == other) {
        return true;
      }
    }
    return false;
  }

  private IntStream neighbours(int vertex) {
    return graph.adjacency().stream(vertex);
  }
}
