package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Repeatedly takes load off the busiest processor, until every processor is down to a goal. */
final class OverloadReducer {
  private static final int MAX_NEARBY = 32;
  private static final int LIGHTEST = 2;
  private static final int LIGHTEST_WHEN_STUCK = 64;

  /** At most one chare in this many leaves a processor before the transfers are priced again. */
  private static final int CHARES_PER_TRANSFER = 16;

  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final CharesByProcessor residents;
  private final double goal;
  private final LoadTransferChooser chooser;
  private final TreeSet<Integer> lightestFirst;

  private final class ByExcess implements Comparator<Integer> {
    @Override
    public int compare(Integer first, Integer second) {
      int order = Double.compare(placement.excess(first, goal), placement.excess(second, goal));
      return order != 0 ? order : first.compareTo(second);
    }
  }

  OverloadReducer(IncrementalPlacement placement, double goal) {
    this.placement = placement;
    this.goal = goal;
    model = placement.model();
    residents = placement.residents();
    chooser = new LoadTransferChooser(placement, goal);
    lightestFirst = new TreeSet<>(new ByExcess());
    for (int processor = 0; processor < model.processors(); processor++) {
      lightestFirst.add(processor);
    }
  }

  /** Transfers load until the goal is met, or no transfer within the budget is left. */
  void run(double budget) {
    double left = budget;
    while (!lightestFirst.isEmpty()
        && isOver(lightestFirst.last())
        && !model.problem().outOfTime()) {
      int heaviest = lightestFirst.last();
      List<LoadTransfer> transfers = cheapestFirst(heaviest, LIGHTEST, left);
      if (transfers.isEmpty() && goal == model.capacities().ceiling()) {
        transfers = cheapestFirst(heaviest, LIGHTEST_WHEN_STUCK, left);
      }
      if (transfers.isEmpty()) {
        lightestFirst.remove(heaviest);
      } else {
        left -= shed(heaviest, transfers);
      }
    }
  }

  private boolean isOver(int processor) {
    return placement.excess(processor, goal) > ProcessorCapacities.ROUNDING;
  }

  /** The best transfer for each of a processor's chares, the cheapest first. */
  private List<LoadTransfer> cheapestFirst(int from, int lightest, double budget) {
    int[] destinations = destinations(from, lightest);
    List<LoadTransfer> transfers = new ArrayList<>();
    for (int rank = 0; rank < residents.count(from); rank++) {
      boolean maySwap = rank < LoadTransferChooser.MAX_SWAPPERS;
      LoadTransfer best = null;
      for (int to : destinations) {
        best = chooser.choose(residents.get(from, rank), to, maySwap, budget, best);
      }
      if (best != null) {
        transfers.add(best);
      }
    }
    Collections.sort(transfers);
    return transfers;
  }

  /** The adjacent processors, those that this one communicates with, and the lightest of all. */
  private int[] destinations(int from, int lightest) {
    Set<Integer> found = new LinkedHashSet<>();
    for (int direction = 0; direction < model.shape().directions(); direction++) {
      found.add(model.shape().step(from, direction));
    }
    CsrGraph starGraph = model.traffic().starGraph();
    for (int rank = 0; rank < residents.count(from); rank++) {
      int chare = residents.get(from, rank);
      int end = starGraph.starts()[chare + 1];
      for (int arc = starGraph.starts()[chare]; arc < end && found.size() < MAX_NEARBY; arc++) {
        found.add(placement.processorOf(starGraph.neighbours()[arc]));
      }
    }
    Iterator<Integer> light = lightestFirst.iterator();
    for (int taken = 0; taken < lightest && light.hasNext(); taken++) {
      found.add(light.next());
    }
    int[] destinations = new int[found.size()];
    int count = 0;
    for (int processor : found) {
      destinations[count++] = processor;
    }
    return destinations;
  }

  /** Makes the first transfer, then plain moves that still fit, and returns what they cost. */
  private double shed(int from, List<LoadTransfer> transfers) {
    int most = Math.min(transfers.size(), 1 + residents.count(from) / CHARES_PER_TRANSFER);
    double cost = apply(from, transfers.get(0));
    for (LoadTransfer transfer : transfers.subList(1, most)) {
      double received = placement.excess(transfer.to(), goal) + model.loads()[transfer.chare()];
      if (isOver(from) && !transfer.isSwap() && received <= 0) {
        cost += apply(from, transfer);
      }
    }
    return cost;
  }

  private double apply(int from, LoadTransfer transfer) {
    lightestFirst.remove(from);
    lightestFirst.remove(transfer.to());
    placement.move(transfer.chare(), transfer.to());
    if (transfer.isSwap()) {
      placement.move(transfer.partner(), from);
    }
    lightestFirst.add(from);
    lightestFirst.add(transfer.to());
    return transfer.cost();
  }
}
