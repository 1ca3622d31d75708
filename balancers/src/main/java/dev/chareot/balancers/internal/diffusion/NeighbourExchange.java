package dev.chareot.balancers.internal.diffusion;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.CommunicationCost;
import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/**
 * One round of diffusion, which turns {@link DiffusionFlows} into moves of whole chares. A chare
 * ends on the processor where it started, or on a neighbour of that one.
 */
final class NeighbourExchange {
  private static final int MOST_SMOOTHING_ROUNDS = 16;

  private final Assignment assignment;
  private final LoadGraph graph;
  private final CommunicationCost communication;
  private final int[][] neighbours;
  private final Mapping start;

  NeighbourExchange(Assignment assignment, CommunicationCost communication, int[][] neighbours) {
    this.assignment = assignment;
    this.communication = communication;
    this.neighbours = neighbours;
    graph = assignment.problem().graph();
    start = assignment.toMapping();
  }

  void run() {
    // Whole chares overshoot, so the flows aim below the limit.
    double target = (assignment.meanTime() + assignment.ceiling()) / 2;
    DiffusionFlows flows = new DiffusionFlows(assignment, neighbours, target);
    for (int processor : flows.inFlowOrder()) {
      send(processor, flows.from(processor), flows.settledLoad(processor));
    }
    boolean moved = true;
    for (int round = 0; moved && round < MOST_SMOOTHING_ROUNDS; round++) {
      moved = smooth();
    }
  }

  /** Sends chares along the flows, the strongest first, until the processor is down to its load. */
  private void send(int processor, double[] flows, double settledLoad) {
    if (assignment.load(processor) <= settledLoad) {
      return;
    }
    int[] originalResidents = originalResidents(processor);
    List<PrimitiveIterator.OfInt> candidates = new ArrayList<>();
    for (int i = 0; i < flows.length; i++) {
      int[] cheapest =
          flows[i] > 0 ? cheapestFirst(originalResidents, neighbours[processor][i]) : new int[0];
      candidates.add(Arrays.stream(cheapest).iterator());
    }
    for (int neighbour = strongest(flows, candidates);
        neighbour >= 0;
        neighbour = strongest(flows, candidates)) {
      int chare = candidates.get(neighbour).nextInt();
      double excess = assignment.load(processor) - settledLoad;
      if (assignment.processorOf(chare) == processor && graph.load(chare) / 2 < excess) {
        communication.move(chare, neighbours[processor][neighbour]);
        flows[neighbour] -= graph.load(chare);
      }
    }
  }

  private static int strongest(double[] flows, List<PrimitiveIterator.OfInt> candidates) {
    int best = -1;
    for (int neighbour = 0; neighbour < flows.length; neighbour++) {
      if (candidates.get(neighbour).hasNext() && (best < 0 || flows[neighbour] > flows[best])) {
        best = neighbour;
      }
    }
    return best;
  }

  private int[] originalResidents(int processor) {
    return Arrays.stream(assignment.residents(processor, Integer.MAX_VALUE))
        .filter(chare -> isMovable(chare) && start.processorOf(chare) == processor)
        .toArray();
  }

  private boolean isMovable(int chare) {
    return !graph.isPinned(chare) && graph.load(chare) > 0;
  }

  /**
   * Sorts chares by the cost of moving to a neighbour, so that those whose partners lie that way go
   * first.
   */
  private int[] cheapestFirst(int[] chares, int to) {
    double[] moveCosts =
        Arrays.stream(chares).mapToDouble(chare -> costOfMove(chare, to)).toArray();
    int[] order = SortOrders.rising(IntStream.range(0, chares.length), i -> moveCosts[i]);
    return Arrays.stream(order).map(i -> chares[i]).toArray();
  }

  private double costOfMove(int chare, int to) {
    int from = assignment.processorOf(chare);
    communication.move(chare, NOWHERE);
    double addedCost = communication.costAt(chare, to) - communication.costAt(chare, from);
    communication.move(chare, from);
    return addedCost;
  }

  /**
   * Moves chares off processors that rounding to whole chares has left over the limit, and says
   * whether any moved.
   */
  private boolean smooth() {
    boolean moved = false;
    for (int chare = 0; chare < graph.chares(); chare++) {
      double time = assignment.time(assignment.processorOf(chare));
      if (time > assignment.ceiling() && isMovable(chare)) {
        int to = lightestNeighbour(chare);
        if (assignment.timeWith(to, graph.load(chare)) < time) {
          communication.move(chare, to);
          moved = true;
        }
      }
    }
    return moved;
  }

  private int lightestNeighbour(int chare) {
    double load = graph.load(chare);
    int lightest = start.processorOf(chare);
    for (int other : neighbours[start.processorOf(chare)]) {
      if (assignment.timeWith(other, load) < assignment.timeWith(lightest, load)) {
        lightest = other;
      }
    }
    return lightest;
  }
}
