package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Dual recursive bisection: halves the machine and its chares together, round by round, until each
 * box is one processor.
 *
 * <p>Within a round, the next region to split is the one most attached to those already split. Its
 * halves then face the same way as theirs, where regions split far apart would disagree.
 */
public final class RecursiveBisection {
  private record QueuedRegion(BisectionRegion region, double attachment)
      implements Comparable<QueuedRegion> {
    @Override
    public int compareTo(QueuedRegion other) {
      return Double.compare(other.attachment, attachment);
    }
  }

  private final MappingModel model;
  private final GraphBisector bisector;
  private final BisectionRegion[] regionOf;
  private final BisectionProblemFactory problemFactory;

  private RecursiveBisection(MappingModel model, GraphBisector bisector) {
    this.model = model;
    this.bisector = bisector;
    regionOf = new BisectionRegion[model.chares()];
    problemFactory = new BisectionProblemFactory(model, regionOf);
  }

  /** A mapping from the traffic alone; empty if time ran out. */
  public static Optional<int[]> byTraffic(MappingModel model, SplittableRandom random) {
    return new RecursiveBisection(model, new MultilevelBisector(model.problem(), random)).map();
  }

  /** A mapping from each chare's place along each axis of space; empty if time ran out. */
  public static Optional<int[]> byCoordinates(MappingModel model, double[][] places) {
    return new RecursiveBisection(model, new CoordinateBisector(places, model.shape())).map();
  }

  private Optional<int[]> map() {
    List<BisectionRegion> round = List.of(wholeMachine());
    while (!round.isEmpty()) {
      round = splitAll(round);
      if (model.problem().outOfTime()) {
        return Optional.empty();
      }
    }
    return Optional.of(
        Arrays.stream(regionOf).mapToInt(region -> region.box.members()[0]).toArray());
  }

  /**
   * A pinned chare has a region of its own from the start, so that its neighbours are drawn toward
   * its processor.
   */
  private BisectionRegion wholeMachine() {
    IntStream.Builder movable = IntStream.builder();
    for (int chare = 0; chare < model.chares(); chare++) {
      if (model.isPinned(chare)) {
        regionOf[chare] =
            new BisectionRegion(
                ProcessorBox.around(model.shape(), model.attributes().homes()[chare]), new int[0]);
      } else {
        movable.add(chare);
      }
    }
    return createRegion(ProcessorBox.whole(model.shape()), movable.build().toArray());
  }

  private List<BisectionRegion> splitAll(List<BisectionRegion> round) {
    List<BisectionRegion> halves = new ArrayList<>();
    PriorityQueue<QueuedRegion> queue = new PriorityQueue<>();
    round.forEach(
        region -> region.pending = region.chares.length > 0 && region.box.processors() > 1);
    for (BisectionRegion first : round) {
      queue.add(new QueuedRegion(first, 0));
      while (!queue.isEmpty() && !model.problem().outOfTime()) {
        BisectionRegion region = queue.remove().region();
        if (region.pending) {
          region.pending = false;
          attachNeighbours(region, queue);
          split(region, halves);
        }
      }
    }
    return halves;
  }

  private void attachNeighbours(BisectionRegion region, PriorityQueue<QueuedRegion> queue) {
    CsrGraph starGraph = model.traffic().starGraph();
    Set<BisectionRegion> touched = new LinkedHashSet<>();
    for (int chare : region.chares) {
      for (int arc = starGraph.starts()[chare]; arc < starGraph.starts()[chare + 1]; arc++) {
        BisectionRegion other = regionOf[starGraph.neighbours()[arc]];
        if (other.pending) {
          other.attachment += starGraph.weights()[arc];
          touched.add(other);
        }
      }
    }
    touched.forEach(other -> queue.add(new QueuedRegion(other, other.attachment)));
  }

  private void split(BisectionRegion region, List<BisectionRegion> halves) {
    ProcessorBox.Halves boxes = region.box.halves();
    byte[] sides = sides(region, boxes);
    for (int side = 0; side < 2; side++) {
      halves.add(createRegion(boxes.onSide(side), onSide(region.chares, sides, side)));
    }
  }

  /** Chares that can each have a processor in one half stay together there. */
  private byte[] sides(BisectionRegion region, ProcessorBox.Halves boxes) {
    BisectionProblem bisection = problemFactory.create(region, boxes);
    int side = Arrays.stream(bisection.externalCosts()).sum() < 0 ? 1 : 0;
    ProcessorBox half = boxes.onSide(side);
    if (bisection.size() > half.processors()
        || bisection.totalLoad() > problemFactory.room(half) + ProcessorCapacities.ROUNDING) {
      return bisector.split(bisection, region.chares, boxes.axis());
    }
    byte[] sides = new byte[bisection.size()];
    Arrays.fill(sides, (byte) side);
    return sides;
  }

  private BisectionRegion createRegion(ProcessorBox box, int[] chares) {
    BisectionRegion region = new BisectionRegion(box, chares);
    for (int chare : chares) {
      regionOf[chare] = region;
    }
    return region;
  }

  private static int[] onSide(int[] chares, byte[] sides, int side) {
    int[] chosen = new int[chares.length];
    int count = 0;
    for (int vertex = 0; vertex < chares.length; vertex++) {
      if (sides[vertex] == side) {
        chosen[count++] = chares[vertex];
      }
    }
    return Arrays.copyOf(chosen, count);
  }
}
