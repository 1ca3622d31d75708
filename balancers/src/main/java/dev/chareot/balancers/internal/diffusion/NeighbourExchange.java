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

/** One exchange of chares between neighbours. No chare ends further than next door to its start. */
final class NeighbourExchange {
  private static final int MOST_SMOOTHING_ROUNDS = 16;

  private final Assignment assignment;
  private final LoadGraph graph;
  private final CommunicationCost traffic;
  private final int[][] neighbours;
  private final Mapping start;

  NeighbourExchange(Assignment assignment, CommunicationCost traffic, int[][] neighbours) {
    this.assignment = assignment;
    this.traffic = traffic;
    this.neighbours = neighbours;
    graph = assignment.problem().graph();
    start = assignment.toMapping();
  }

  void run() {
    // Whole chares overshoot, so the flows aim below the limit.
    double target = (assignment.meanTime() + assignment.ceiling()) / 2;
    DiffusionFlows flows = new DiffusionFlows(assignment, neighbours, target);
    for (int processor : flows.downhill()) {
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
    int[] natives = natives(processor);
    List<PrimitiveIterator.OfInt> offers = new ArrayList<>();
    for (int i = 0; i < flows.length; i++) {
      int[] offered = flows[i] > 0 ? cheapestFirst(natives, neighbours[processor][i]) : new int[0];
      offers.add(Arrays.stream(offered).iterator());
    }
    for (int way = strongest(flows, offers); way >= 0; way = strongest(flows, offers)) {
      int chare = offers.get(way).nextInt();
      double excess = assignment.load(processor) - settledLoad;
      if (assignment.processorOf(chare) == processor && graph.load(chare) / 2 < excess) {
        traffic.move(chare, neighbours[processor][way]);
        flows[way] -= graph.load(chare);
      }
    }
  }

  private static int strongest(double[] flows, List<PrimitiveIterator.OfInt> offers) {
    int best = -1;
    for (int way = 0; way < flows.length; way++) {
      if (offers.get(way).hasNext() && (best < 0 || flows[way] > flows[best])) {
        best = way;
      }
    }
    return best;
  }

  private int[] natives(int processor) {
    return Arrays.stream(assignment.residents(processor, Integer.MAX_VALUE))
        .filter(chare -> isMovable(chare) && start.processorOf(chare) == processor)
        .toArray();
  }

  private boolean isMovable(int chare) {
    return !graph.isPinned(chare) && graph.load(chare) > 0;
  }

  /** Chares whose partners lie toward a neighbour go there first. */
  private int[] cheapestFirst(int[] chares, int to) {
    double[] prices = Arrays.stream(chares).mapToDouble(chare -> priceOfMove(chare, to)).toArray();
    int[] order = SortOrders.rising(IntStream.range(0, chares.length), i -> prices[i]);
    return Arrays.stream(order).map(i -> chares[i]).toArray();
  }

  private double priceOfMove(int chare, int to) {
    int from = assignment.processorOf(chare);
    traffic.move(chare, NOWHERE);
    double price = traffic.priceAt(chare, to) - traffic.priceAt(chare, from);
    traffic.move(chare, from);
    return price;
  }

  /** Mends what rounding to whole chares left over the limit, and says whether anything moved. */
  private boolean smooth() {
    boolean moved = false;
    for (int chare = 0; chare < graph.chares(); chare++) {
      double time = assignment.time(assignment.processorOf(chare));
      if (time > assignment.ceiling() && isMovable(chare)) {
        int to = lightestInReach(chare);
        if (assignment.timeWith(to, graph.load(chare)) < time) {
          traffic.move(chare, to);
          moved = true;
        }
      }
    }
    return moved;
  }

  private int lightestInReach(int chare) {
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
