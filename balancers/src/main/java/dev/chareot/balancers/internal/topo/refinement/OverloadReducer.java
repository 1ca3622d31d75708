package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Takes load off the heaviest processor, again and again, until all are down to a goal. */
final class OverloadReducer {
  private static final int MAX_NEARBY = 32;
  private static final int LIGHTEST = 2;
  private static final int LIGHTEST_WHEN_STUCK = 64;

  /** A processor sheds one chare in so many, at most, before their prices are taken again. */
  private static final int CHARES_PER_SHIFT = 16;

  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final CharesByProcessor residents;
  private final double goal;
  private final LoadTransferChooser chooser;
  private final TreeSet<Integer> lightestFirst;

  OverloadReducer(IncrementalPlacement placement, double goal) {
    this.placement = placement;
    this.goal = goal;
    model = placement.model();
    residents = placement.residents();
    chooser = new LoadTransferChooser(placement, goal);
    lightestFirst =
        new TreeSet<>(
            Comparator.<Integer>comparingDouble(processor -> placement.excess(processor, goal))
                .thenComparing(Comparator.naturalOrder()));
    for (int processor = 0; processor < model.processors(); processor++) {
      lightestFirst.add(processor);
    }
  }

  /** Sheds until the goal is met, or no shift within the budget is left. */
  void run(double budget) {
    double left = budget;
    while (!lightestFirst.isEmpty()
        && isOver(lightestFirst.last())
        && !model.problem().outOfTime()) {
      int heaviest = lightestFirst.last();
      List<LoadTransfer> shifts = cheapestFirst(heaviest, LIGHTEST, left);
      if (shifts.isEmpty() && goal == model.capacities().ceiling()) {
        shifts = cheapestFirst(heaviest, LIGHTEST_WHEN_STUCK, left);
      }
      if (shifts.isEmpty()) {
        lightestFirst.remove(heaviest);
      } else {
        left -= shed(heaviest, shifts);
      }
    }
  }

  private boolean isOver(int processor) {
    return placement.excess(processor, goal) > ProcessorCapacities.ROUNDING;
  }

  /** Each chare's best shift. */
  private List<LoadTransfer> cheapestFirst(int from, int lightest, double budget) {
    int[] destinations = destinations(from, lightest);
    List<LoadTransfer> shifts = new ArrayList<>();
    for (int rank = 0; rank < residents.count(from); rank++) {
      boolean maySwap = rank < LoadTransferChooser.MAX_SWAPPERS;
      LoadTransfer best = null;
      for (int to : destinations) {
        best = chooser.choose(residents.get(from, rank), to, maySwap, budget, best);
      }
      if (best != null) {
        shifts.add(best);
      }
    }
    shifts.sort(Comparator.comparingDouble(LoadTransfer::price));
    return shifts;
  }

  /** The processors next door, those that this one talks to, and the lightest of all. */
  private int[] destinations(int from, int lightest) {
    Set<Integer> found = new LinkedHashSet<>();
    for (int direction = 0; direction < model.shape().directions(); direction++) {
      found.add(model.shape().step(from, direction));
    }
    CsrGraph sketch = model.traffic().sketch();
    for (int rank = 0; rank < residents.count(from); rank++) {
      int chare = residents.get(from, rank);
      int end = sketch.starts()[chare + 1];
      for (int arc = sketch.starts()[chare]; arc < end && found.size() < MAX_NEARBY; arc++) {
        found.add(placement.processorOf(sketch.neighbours()[arc]));
      }
    }
    Iterator<Integer> light = lightestFirst.iterator();
    for (int taken = 0; taken < lightest && light.hasNext(); taken++) {
      found.add(light.next());
    }
    return found.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Makes the first shift, then plain moves that still fit, and returns what they cost. */
  private double shed(int from, List<LoadTransfer> shifts) {
    int most = Math.min(shifts.size(), 1 + residents.count(from) / CHARES_PER_SHIFT);
    double cost = apply(from, shifts.get(0));
    for (LoadTransfer shift : shifts.subList(1, most)) {
      double received = placement.excess(shift.to(), goal) + model.loads()[shift.chare()];
      if (isOver(from) && !shift.isSwap() && received <= 0) {
        cost += apply(from, shift);
      }
    }
    return cost;
  }

  private double apply(int from, LoadTransfer shift) {
    lightestFirst.remove(from);
    lightestFirst.remove(shift.to());
    placement.move(shift.chare(), shift.to());
    if (shift.isSwap()) {
      placement.move(shift.partner(), from);
    }
    lightestFirst.add(from);
    lightestFirst.add(shift.to());
    return shift.cost();
  }
}
