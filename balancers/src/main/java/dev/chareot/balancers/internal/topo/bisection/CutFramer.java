package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.topo.cost.Graph;
import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Shape;

/**
 * States the split of one region as a {@link Cut}, in which the rest of the machine is felt.
 *
 * <p>A neighbour outside the region pulls a chare toward the nearer half. That says nothing when
 * both halves are equally near, as on a ring, and then a cut that lies the wrong way looks as cheap
 * as the right one. So edges within the region's faces are weighted too: a cut should run beside
 * the earlier cuts of its own axis, and across those of the other axes.
 */
final class CutFramer {
  private static final int PARALLEL_FACE = 1;
  private static final int CROSSING_FACE = 2;

  /** By the kinds of face that both ends of an edge lie in: none, parallel, crossing, both. */
  private static final double[] FACE_WEIGHTS = {1, 1.5, 0.5, 1};

  private final Model model;
  private final Graph sketch;
  private final Region[] regionOf;
  private final int[] vertexOf;

  /** The owner keeps {@code regionOf} up to date. */
  CutFramer(Model model, Region[] regionOf) {
    this.model = model;
    this.regionOf = regionOf;
    sketch = model.traffic().sketch();
    vertexOf = new int[model.chares()];
  }

  Cut frame(Region region, int axis) {
    int[] chares = region.chares;
    Box lower = region.box.half(axis, 0);
    Box upper = region.box.half(axis, 1);
    double[] loads = new double[chares.length];
    double[] pulls = new double[chares.length];
    int[] faces = new int[chares.length];
    double load = 0;
    for (int vertex = 0; vertex < chares.length; vertex++) {
      vertexOf[chares[vertex]] = vertex;
      loads[vertex] = model.loads()[chares[vertex]];
      load += loads[vertex];
      if (axis != Shape.CORES) {
        pulls[vertex] = pull(chares[vertex], lower, upper, axis);
        faces[vertex] = faces(chares[vertex], axis);
      }
    }
    double target = target(region, lower, axis, load);
    return new Cut(inside(region, faces), loads, pulls, target, slack(region, load));
  }

  private double pull(int chare, Box lower, Box upper, int axis) {
    double pull = 0;
    for (int arc = sketch.starts()[chare]; arc < sketch.starts()[chare + 1]; arc++) {
      Region other = regionOf[sketch.neighbours()[arc]];
      if (other != regionOf[chare]) {
        double farther = upper.distance(other.box, axis) - lower.distance(other.box, axis);
        pull += sketch.weights()[arc] * farther;
      }
    }
    return pull / lower.distance(upper, axis);
  }

  private int faces(int chare, int axis) {
    Region own = regionOf[chare];
    int faces = 0;
    for (int arc = sketch.starts()[chare]; arc < sketch.starts()[chare + 1]; arc++) {
      Region other = regionOf[sketch.neighbours()[arc]];
      if (other != own) {
        faces |= own.box.overlaps(other.box, axis) ? CROSSING_FACE : PARALLEL_FACE;
      }
    }
    return faces;
  }

  private Graph inside(Region region, int[] faces) {
    int arcs = 0;
    for (int chare : region.chares) {
      arcs += sketch.degree(chare);
    }
    Graph.Builder graph = new Graph.Builder(region.chares.length, arcs);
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

  /** The lower half's fair share of the movable load, given what is pinned in each half. */
  private double target(Region region, Box lower, int axis, double movable) {
    double share = (double) lower.processors() / region.box.processors();
    double target = share * movable;
    for (int chare : region.pinned) {
      boolean inLower = lower.overlaps(regionOf[chare].box, axis);
      target += model.loads()[chare] * (inLower ? share - 1 : share);
    }
    return Math.max(0, Math.min(movable, target));
  }

  /** Shares the room under the level among the cuts to come, less what whole chares will waste. */
  private double slack(Region region, double load) {
    int processors = region.box.processors();
    double halfChare = load / region.chares.length / 2;
    double room = processors * (model.level() - halfChare) - load;
    int cutsLeft = Integer.SIZE - Integer.numberOfLeadingZeros(processors - 1);
    return Math.max(halfChare + Model.ROUNDING, room / 2 / cutsLeft);
  }
}
