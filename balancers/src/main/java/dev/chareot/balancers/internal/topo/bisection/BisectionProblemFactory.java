package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MachineShape;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.Arrays;

/**
 * States the split of one region as a {@link BisectionProblem}, in which the rest of the machine is
 * felt.
 *
 * <p>A neighbour outside the region pulls a chare toward the nearer half. That says nothing when
 * both halves are equally near, as on a ring, and then a cut that lies the wrong way looks as cheap
 * as the right one. So edges within the region's faces are weighted too: a cut should run beside
 * the earlier cuts of its own axis, and across those of the other axes.
 */
final class BisectionProblemFactory {
  private static final int PARALLEL_FACE = 1;
  private static final int CROSSING_FACE = 2;

  /** By the kinds of face that both ends of an edge lie in: none, parallel, crossing, both. */
  private static final double[] FACE_WEIGHTS = {1, 1.5, 0.5, 1};

  private final MappingModel model;
  private final CsrGraph sketch;
  private final BisectionRegion[] regionOf;
  private final int[] vertexOf;

  /** The load of movable chares that brings each processor to the level. */
  private final double[] rooms;

  /** The owner keeps {@code regionOf} up to date. */
  BisectionProblemFactory(MappingModel model, BisectionRegion[] regionOf) {
    this.model = model;
    this.regionOf = regionOf;
    sketch = model.traffic().sketch();
    vertexOf = new int[model.chares()];
    ProcessorCapacities capacities = model.capacities();
    rooms = new double[model.processors()];
    Arrays.setAll(rooms, processor -> capacities.room(processor, capacities.level()));
    for (int chare = 0; chare < model.chares(); chare++) {
      if (model.isPinned(chare)) {
        int home = model.items().homes()[chare];
        rooms[home] = Math.max(0, rooms[home] - model.loads()[chare]);
      }
    }
  }

  BisectionProblem frame(BisectionRegion region, int axis) {
    int[] chares = region.chares;
    ProcessorBox lower = region.box.half(axis, 0);
    ProcessorBox upper = region.box.half(axis, 1);
    double[] loads = new double[chares.length];
    double[] pulls = new double[chares.length];
    int[] faces = new int[chares.length];
    double load = 0;
    for (int vertex = 0; vertex < chares.length; vertex++) {
      vertexOf[chares[vertex]] = vertex;
      loads[vertex] = model.loads()[chares[vertex]];
      load += loads[vertex];
      if (axis != MachineShape.CORES) {
        pulls[vertex] = pull(chares[vertex], lower, upper, axis);
        faces[vertex] = faces(chares[vertex], axis);
      }
    }
    double room = room(region.box);
    double target = load * (room > 0 ? room(lower) / room : 0.5);
    return new BisectionProblem(
        inside(region, faces), loads, pulls, target, slack(region, room, load));
  }

  /** The load of movable chares that a box can take. */
  double room(ProcessorBox box) {
    return box.sum(rooms);
  }

  private double pull(int chare, ProcessorBox lower, ProcessorBox upper, int axis) {
    double pull = 0;
    for (int arc = sketch.starts()[chare]; arc < sketch.starts()[chare + 1]; arc++) {
      BisectionRegion other = regionOf[sketch.neighbours()[arc]];
      if (other != regionOf[chare]) {
        double farther = upper.distance(other.box, axis) - lower.distance(other.box, axis);
        pull += sketch.weights()[arc] * farther;
      }
    }
    return pull / lower.distance(upper, axis);
  }

  private int faces(int chare, int axis) {
    BisectionRegion own = regionOf[chare];
    int faces = 0;
    for (int arc = sketch.starts()[chare]; arc < sketch.starts()[chare + 1]; arc++) {
      BisectionRegion other = regionOf[sketch.neighbours()[arc]];
      if (other != own) {
        faces |= own.box.overlaps(other.box, axis) ? CROSSING_FACE : PARALLEL_FACE;
      }
    }
    return faces;
  }

  private CsrGraph inside(BisectionRegion region, int[] faces) {
    int arcs = 0;
    for (int chare : region.chares) {
      arcs += sketch.degree(chare);
    }
    CsrGraph.Builder graph = new CsrGraph.Builder(region.chares.length, arcs);
    for (int chare : region.chares) {
      for (int arc = sketch.starts()[chare]; arc < sketch.starts()[chare + 1]; arc++) {
        int neighbour = sketch.neighbours()[arc];
        if (regionOf[neighbour] == region) {
          int shared = faces[vertexOf[chare]] & faces[vertexOf[neighbour]];
          graph.add(vertexOf[neighbour], sketch.weights()[arc] * FACE_WEIGHTS[shared]);
        }
      }
      graph.endRow();
    }
    return graph.build();
  }

  /** Shares the room under the level among the cuts to come, less what whole chares will waste. */
  private double slack(BisectionRegion region, double room, double load) {
    int processors = region.box.processors();
    double halfChare = load / region.chares.length / 2;
    double spare = room - processors * halfChare - load;
    int cutsLeft = Integer.SIZE - Integer.numberOfLeadingZeros(processors - 1);
    return Math.max(halfChare + ProcessorCapacities.ROUNDING, spare / 2 / cutsLeft);
  }
}
