package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Separates the vertices that only serve a few neighbours of much higher degree, as computes serve
 * patches. The rest form the core graph, in which an auxiliary vertex between two others becomes an
 * edge that weighs as much as its load.
 */
final class AuxiliaryVertices {
  private static final int AUXILIARY = -1;

  /** Every neighbour of an auxiliary vertex has more than this many times its degree. */
  private static final int DEGREE_RATIO = 2;

  private final CsrGraph graph;
  private final double[] loads;
  private final int[] coreNumbers;
  private int coreSize;

  private AuxiliaryVertices(CsrGraph graph, double[] loads) {
    this.graph = graph;
    this.loads = loads;
    coreNumbers = new int[graph.size()];
    Arrays.setAll(coreNumbers, vertex -> isAuxiliary(vertex) ? AUXILIARY : coreSize++);
  }

  /** Empty unless there are auxiliary vertices and a core. */
  static Optional<AuxiliaryVertices> of(CsrGraph graph, double[] loads) {
    return Optional.of(new AuxiliaryVertices(graph, loads))
        .filter(found -> found.coreSize > 0 && found.coreSize < graph.size());
  }

  CsrGraph core() {
    CsrGraph.Builder core = new CsrGraph.Builder(coreSize, coreSize);
    boolean served = IntStream.range(0, graph.size()).anyMatch(this::servesTwo);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (coreNumbers[vertex] == AUXILIARY) {
        continue;
      }
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        int next = graph.neighbours()[arc];
        if (servesTwo(next)) {
          int first = graph.starts()[next];
          int far = graph.neighbours()[graph.neighbours()[first] == vertex ? first + 1 : first];
          core.add(coreNumbers[far], loads[next] + Float.MIN_NORMAL);
        } else if (!served && coreNumbers[next] != AUXILIARY) {
          core.add(coreNumbers[next], graph.weights()[arc]);
        }
      }
      core.endRow();
    }
    return core.build();
  }

  /** Puts each auxiliary vertex midway between those that it serves. */
  ChareLattice spread(ChareLattice core) {
    double[][] places = new double[core.axes()][graph.size()];
    for (int axis = 0; axis < core.axes(); axis++) {
      for (int vertex = 0; vertex < graph.size(); vertex++) {
        boolean inCore = coreNumbers[vertex] != AUXILIARY;
        places[axis][vertex] =
            inCore ? core.places()[axis][coreNumbers[vertex]] : midway(core, axis, vertex);
      }
    }
    return new ChareLattice(core.sizes(), core.wraps(), places);
  }

  private double midway(ChareLattice core, int axis, int auxiliary) {
    int size = core.sizes()[axis];
    double mean = 0;
    for (int rank = 0; rank < graph.degree(auxiliary); rank++) {
      int served = coreNumbers[graph.neighbours()[graph.starts()[auxiliary] + rank]];
      double offset = core.places()[axis][served] - mean;
      mean += (core.wraps()[axis] ? Math.IEEEremainder(offset, size) : offset) / (rank + 1);
    }
    return (mean + size) % size;
  }

  private boolean servesTwo(int vertex) {
    return coreNumbers[vertex] == AUXILIARY && graph.degree(vertex) == 2;
  }

  private boolean isAuxiliary(int vertex) {
    for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
      if (graph.degree(graph.neighbours()[arc]) <= DEGREE_RATIO * graph.degree(vertex)) {
        return false;
      }
    }
    return true;
  }
}
