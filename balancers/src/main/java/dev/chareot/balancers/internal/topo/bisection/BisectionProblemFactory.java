package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.Arrays;

/**
 * States the split of one region as a {@link BisectionProblem} that allows for the rest of the
 * machine (terminal propagation).
 *
 * <p>A neighbour outside the region makes the nearer half cheaper for a chare. That gives no
 * guidance when both halves are equally near, as on a ring, and then a cut that lies the wrong way
 * looks as cheap as the right one. So edges within the region's faces are weighted too: a cut
 * should run parallel to the earlier cuts of its own axis, and across those of the other axes.
 */
final class BisectionProblemFactory {
  private static final int PARALLEL_FACE = 1;
  private static final int CROSSING_FACE = 2;

  /**
   * An edge's weight factor, indexed by the kinds of face that both of its ends lie in: none,
   * parallel, crossing, both.
   */
  private static final double[] FACE_WEIGHTS = {1, 1.5, 0.5, 1};

  private final MappingModel model;
  private final CsrGraph starGraph;
  private final BisectionRegion[] regionOf;
  private final int[] vertexOf;

  /** The load of movable chares that brings each processor to the target time. */
  private final double[] rooms;

  /** The owner keeps {@code regionOf} up to date. */
  BisectionProblemFactory(MappingModel model, BisectionRegion[] regionOf) {
    this.model = model;
    this.regionOf = regionOf;
    starGraph = model.traffic().starGraph();
    vertexOf = new int[model.chares()];
    ProcessorCapacities capacities = model.capacities();
    rooms = new double[model.processors()];
    Arrays.setAll(rooms, processor -> capacities.room(processor, capacities.target()));
    for (int chare = 0; chare < model.chares(); chare++) {
      if (model.isPinned(chare)) {
        int home = model.attributes().homes()[chare];
        rooms[home] = Math.max(0, rooms[home] - model.loads()[chare]);
      }
    }
  }

  BisectionProblem create(BisectionRegion region, ProcessorBox.Halves halves) {
    int[] chares = region.chares;
    ProcessorBox lower = halves.lower();
    ProcessorBox upper = halves.upper();
    int axis = halves.axis();
    double apart = lower.distance(upper, axis);
    double[] loads = new double[chares.length];
    double[] externalCosts = new double[chares.length];
    int[] faces = new int[chares.length];
    double load = 0;
    for (int vertex = 0; vertex < chares.length; vertex++) {
      vertexOf[chares[vertex]] = vertex;
      loads[vertex] = model.loads()[chares[vertex]];
      load += loads[vertex];
      if (apart > 0) {
        externalCosts[vertex] = externalCost(chares[vertex], lower, upper, axis) / apart;
      }
      if (axis != TopologyShape.CORES) {
        faces[vertex] = faces(chares[vertex], axis);
      }
    }
    double room = room(region.box);
    double target = load * (room > 0 ? room(lower) / room : 0.5);
    return new BisectionProblem(
        inside(region, faces), loads, externalCosts, target, slack(region, room, load));
  }

  /** The load of movable chares that a box can take. */
  double room(ProcessorBox box) {
    return box.sum(rooms);
  }

  private double externalCost(int chare, ProcessorBox lower, ProcessorBox upper, int axis) {
    double externalCost = 0;
    for (int arc = starGraph.starts()[chare]; arc < starGraph.starts()[chare + 1]; arc++) {
      BisectionRegion other = regionOf[starGraph.neighbours()[arc]];
      if (other != regionOf[chare]) {
        double farther = upper.distance(other.box, axis) - lower.distance(other.box, axis);
        externalCost += starGraph.weights()[arc] * farther;
      }
    }
    return externalCost;
  }

  private int faces(int chare, int axis) {
    BisectionRegion own = regionOf[chare];
    int faces = 0;
    for (int arc = starGraph.starts()[chare]; arc < starGraph.starts()[chare + 1]; arc++) {
      BisectionRegion other = regionOf[starGraph.neighbours()[arc]];
      if (other != own) {
        faces |= own.box.overlaps(other.box, axis) ? CROSSING_FACE : PARALLEL_FACE;
      }
    }
    return faces;
  }

  private CsrGraph inside(BisectionRegion region, int[] faces) {
    int arcs = 0;
    for (int chare : region.chares) {
      arcs += starGraph.degree(chare);
    }
    CsrGraph.Builder graph = new CsrGraph.Builder(region.chares.length, arcs);
    for (int chare : region.chares) {
      for (int arc = starGraph.starts()[chare]; arc < starGraph.starts()[chare + 1]; arc++) {
        int neighbour = starGraph.neighbours()[arc];
        if (regionOf[neighbour] == region) {
          int shared = faces[vertexOf[chare]] & faces[vertexOf[neighbour]];
          graph.add(vertexOf[neighbour], starGraph.weights()[arc] * FACE_WEIGHTS[shared]);
        }
      }
      graph.endRow();
    }
    return graph.build();
  }

  /**
   * Shares the room under the target time among the cuts to come, less what whole chares will
   * waste.
   */
  private double slack(BisectionRegion region, double room, double load) {
    int processors = region.box.processors();
    double halfChare = load / region.chares.length / 2;
    double spare = room - processors * halfChare - load;
    int cutsLeft = Integer.SIZE - Integer.numberOfLeadingZeros(processors - 1);
    return Math.max(halfChare + ProcessorCapacities.ROUNDING, spare / 2 / cutsLeft);
  }
}
