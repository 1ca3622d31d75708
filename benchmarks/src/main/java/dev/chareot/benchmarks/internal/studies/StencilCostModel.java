package dev.chareot.benchmarks.internal.studies;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.Shape;
import java.util.stream.IntStream;

/**
 * The work and traffic of one chare of the 7-point stencil in one step, measured in a small real
 * run. Every chare does the same, so this gives the graph and timeline of a grid of any size.
 */
record StencilCostModel(int block, double nanos, double faceBytes) {
  private static final int FACES = 6;
  private static final double NANOS_PER_MS = 1e6;

  /**
   * The side of the measured grid in points, fixed so that every block size uses as much memory.
   */
  private static final int MEASURED_SIDE = 96;

  private static final int MOST_MEASURED_CHARES = 12;

  static StencilCostModel measure(int block) {
    int side = Math.max(3, Math.min(MOST_MEASURED_CHARES, MEASURED_SIDE / block));
    CapturedProgram real =
        CapturedProgram.stencil("--chares", side + "x" + side + "x" + side, "--block", "" + block);
    int chares = real.graph().chares();
    double nanos = real.workMs() * NANOS_PER_MS;
    double bytes = real.graph().edges().stream().mapToDouble(Edge::bytes).sum();
    return new StencilCostModel(block, nanos / chares, bytes / chares / FACES);
  }

  /** The graph of a periodic grid of chares. */
  LoadGraph graph(Shape shape) {
    LoadGraph.Builder graph = LoadGraph.builder(shape.size());
    for (int chare = 0; chare < shape.size(); chare++) {
      graph
          .load(chare, nanos)
          .coordinates(chare, IntStream.of(shape.coordinatesOf(chare)).asDoubleStream().toArray());
      for (int face = 0; face < FACES; face++) {
        graph.edge(chare, neighbour(shape, chare, face), faceBytes, 1);
      }
    }
    return graph.build();
  }

  /** In each step a chare sends its faces, and does its work when it has its neighbours'. */
  Timeline timeline(Shape shape, int steps) {
    int chares = shape.size();
    Timeline.Builder timeline = Timeline.builder(chares, steps);
    for (int task = 0; task < (steps + 1) * chares; task++) {
      timeline.task(task % chares, task < chares ? 0 : nanos);
    }
    for (int task = 0; task < steps * chares; task++) {
      int chare = task % chares;
      timeline.order(task, task + chares);
      for (int face = 0; face < FACES; face++) {
        int message = timeline.message(faceBytes, false);
        timeline
            .send(task, message)
            .receive(task - chare + chares + neighbour(shape, chare, face), message);
      }
    }
    return timeline.build();
  }

  long stateBytes() {
    return (long) block * block * block * Double.BYTES;
  }

  private static int neighbour(Shape shape, int chare, int face) {
    int[] direction = new int[FACES / 2];
    direction[face / 2] = face % 2 == 0 ? -1 : 1;
    return shape.neighbour(chare, direction);
  }
}
