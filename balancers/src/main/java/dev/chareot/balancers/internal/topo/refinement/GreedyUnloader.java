package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.graph.MulticastNets;
import dev.chareot.balancers.internal.topo.cost.HubVertices;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Moves chares straight from overloaded processors to those with room, the cheapest for its load
 * first. The neighbours of a chare that has left are priced again, so a border retreats row by row
 * and the parts stay compact. It suits one node, where no processor is farther than another.
 */
public final class GreedyUnloader {
  /** A chare's destinations are those of at most so many of its neighbours. */
  private static final int MOST_NEIGHBOURS = 32;

  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final CsrGraph starGraph;
  private final double[] loads;
  private final double goal;
  private final PriorityQueue<LoadTransfer> cheapestFirst = new PriorityQueue<>();

  /** For each processor, the latest pricing that tried it as a destination. */
  private final int[] triedIn;

  private int pricings;
  private int lightest;

  /** Prepares to bring the processors that are over the target down to a time, the goal. */
  public GreedyUnloader(IncrementalPlacement placement, double goal) {
    this.placement = placement;
    this.goal = goal + ProcessorCapacities.ROUNDING;
    model = placement.model();
    starGraph = model.traffic().starGraph();
    loads = model.loads();
    triedIn = new int[model.processors()];
  }

  /** Unloads each processor until it meets the goal, or none of its chares fits elsewhere. */
  public void run() {
    double target = model.capacities().target() + ProcessorCapacities.ROUNDING;
    for (int from = 0; from < triedIn.length && !model.problem().outOfTime(); from++) {
      if (placement.excess(from, target) > 0) {
        unload(from);
      }
    }
  }

  private void unload(int from) {
    CharesByProcessor residents = placement.residents();
    findLightest();
    cheapestFirst.clear();
    for (int rank = 0; rank < residents.count(from); rank++) {
      offer(residents.get(from, rank), from);
    }
    while (placement.excess(from, goal) > 0 && !cheapestFirst.isEmpty()) {
      LoadTransfer offered = cheapestFirst.remove();
      LoadTransfer move = cheapestMove(offered.chare(), from);
      if (move != null && move.price() > offered.price()) {
        cheapestFirst.add(move);
      } else if (move != null) {
        placement.move(move.chare(), move.to());
        if (move.to() == lightest) {
          findLightest();
        }
        offerPeers(move.chare(), from, move.to());
      }
    }
  }

  /** A multicast's other members gain only from the first copy that reaches the destination. */
  private void offerPeers(int chare, int from, int to) {
    for (int arc = starGraph.starts()[chare]; arc < starGraph.starts()[chare + 1]; arc++) {
      if (!HubVertices.isHubBeside(starGraph, starGraph.neighbours()[arc], chare)) {
        offer(starGraph.neighbours()[arc], from);
      }
    }
    MulticastNets nets = model.traffic().nets();
    for (int rank = 0; rank < nets.joined().size(chare); rank++) {
      int net = nets.joined().item(chare, rank);
      if (placement.membersOn(net, to) == 1) {
        for (int member : nets.members()[net]) {
          offer(member, from);
        }
      }
    }
  }

  private void offer(int chare, int from) {
    LoadTransfer move = cheapestMove(chare, from);
    if (move != null) {
      cheapestFirst.add(move);
    }
  }

  private @Nullable LoadTransfer cheapestMove(int chare, int from) {
    if (placement.processorOf(chare) != from || model.isPinned(chare) || loads[chare] == 0) {
      return null;
    }
    triedIn[from] = ++pricings;
    LoadTransfer best = cheaper(chare, lightest, null);
    int[] neighbours = starGraph.neighbours();
    int first = starGraph.starts()[chare];
    int end = Math.min(first + MOST_NEIGHBOURS, starGraph.starts()[chare + 1]);
    for (int arc = first; arc < end; arc++) {
      best = cheaper(chare, placement.processorOf(neighbours[arc]), best);
    }
    return best;
  }

  private @Nullable LoadTransfer cheaper(int chare, int to, @Nullable LoadTransfer best) {
    if (triedIn[to] == pricings) {
      return best;
    }
    triedIn[to] = pricings;
    if (placement.excess(to, goal) + loads[chare] > 0) {
      return best;
    }
    double cost = placement.moveCost(chare, to);
    return best != null && best.cost() <= cost
        ? best
        : new LoadTransfer(chare, to, LoadTransfer.NO_PARTNER, cost, cost / loads[chare]);
  }

  private void findLightest() {
    for (int processor = 0; processor < triedIn.length; processor++) {
      if (placement.excess(processor, goal) < placement.excess(lightest, goal)) {
        lightest = processor;
      }
    }
  }
}
