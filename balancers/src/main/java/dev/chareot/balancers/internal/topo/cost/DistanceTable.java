package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cost of a byte between two processors: its hops, its crossing between JVMs, and a little for
 * leaving its processor.
 *
 * <p>A distance is looked up at the sum of one processor's row and the other's column. On a grid
 * that sum names the offset between them, so the table grows with the processors and not with their
 * pairs. Other machines have a table of pairs while they are small, and are asked each time beyond.
 */
public final class DistanceTable {
  /**
   * The cost of a byte between two cores of one node. It is small beside a hop, so that it only
   * breaks ties.
   */
  public static final float BETWEEN_CORES = 1f / 16;

  private static final int MAX_ENTRIES = 1 << 21;

  private final TopologyShape shape;
  private final @Nullable JvmCrossings crossings;
  private final float leaving;
  private final int[] rows;
  private final int[] columns;
  private final float[] table;

  DistanceTable(TopologyShape shape) {
    this.shape = shape;
    int processors = shape.machine().processors();
    crossings = shape.crossings();
    leaving = shape.hasSharedMemory() ? BETWEEN_CORES : 0;
    rows = new int[processors];
    columns = new int[processors];
    double entries = shape.isGrid() ? offsets(shape) : (double) processors * processors;
    table = new float[entries <= MAX_ENTRIES ? (int) entries : 0];
    if (table.length > 0 && shape.isGrid()) {
      tabulateOffsets();
    } else if (table.length > 0) {
      tabulatePairs();
    }
  }

  /** The cost of one byte, the same in both directions. */
  public float between(int a, int b) {
    float distance = table.length > 0 ? table[rows[a] + columns[b]] : measure(a, b);
    return crossings == null ? distance : distance + crossings.cost(a, b);
  }

  /** The cost of a byte that goes a short way: a hop, or less where a JVM's bytes make none. */
  public double shortDistance() {
    return Math.min(1, crossings == null ? between(0, rows.length - 1) : crossings.innerDistance());
  }

  /** How much a vertex's edges would cost more on one processor than on another. */
  float rise(CsrGraph graph, int vertex, int[] processorOf, int from, int to) {
    int[] neighbours = graph.neighbours();
    float[] weights = graph.weights();
    int end = graph.starts()[vertex + 1];
    float rise = crossings == null ? 0 : crossings.rise(graph, vertex, processorOf, from, to);
    if (table.length == 0) {
      for (int arc = graph.starts()[vertex]; arc < end; arc++) {
        int there = processorOf[neighbours[arc]];
        rise += weights[arc] * (measure(to, there) - measure(from, there));
      }
      return rise;
    }
    int fromRow = rows[from];
    int toRow = rows[to];
    for (int arc = graph.starts()[vertex]; arc < end; arc++) {
      int column = columns[processorOf[neighbours[arc]]];
      rise += weights[arc] * (table[toRow + column] - table[fromRow + column]);
    }
    return rise;
  }

  private float measure(int a, int b) {
    return a == b ? 0 : leaving + shape.hops(a, b);
  }

  private static double offsets(TopologyShape shape) {
    double offsets = 1;
    for (int size : shape.sizes()) {
      offsets *= 2.0 * size - 1;
    }
    return offsets;
  }

  private void tabulateOffsets() {
    int centre = table.length / 2;
    Arrays.fill(table, leaving);
    int stride = 1;
    for (int axis = 0; axis < shape.axes(); axis++) {
      int farthest = shape.sizes()[axis] - 1;
      int span = 2 * farthest + 1;
      for (int processor = 0; processor < columns.length; processor++) {
        columns[processor] += shape.coordinate(processor, axis) * stride;
      }
      float[] hops = new float[farthest + 1];
      for (int offset = 0; offset <= farthest; offset++) {
        hops[offset] = shape.hops(0, offset * shape.strides()[axis]);
      }
      for (int entry = 0; entry < table.length; entry++) {
        table[entry] += hops[Math.abs(entry / stride % span - farthest)];
      }
      stride *= span;
    }
    table[centre] = 0;
    for (int processor = 0; processor < rows.length; processor++) {
      rows[processor] = centre - columns[processor];
    }
  }

  private void tabulatePairs() {
    for (int processor = 0; processor < rows.length; processor++) {
      rows[processor] = processor * rows.length;
      columns[processor] = processor;
    }
    for (int entry = 0; entry < table.length; entry++) {
      table[entry] = measure(entry / rows.length, entry % rows.length);
    }
  }
}
