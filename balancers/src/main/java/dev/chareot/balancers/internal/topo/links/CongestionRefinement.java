package dev.chareot.balancers.internal.topo.links;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Takes traffic off the busiest links by moves and swaps that add few hop-bytes, and that raise no
 * processor above the peak.
 */
public final class CongestionRefinement {
  /** Links with more than this part of the busiest one's bytes are relieved. */
  private static final double THRESHOLD = 0.85;

  /** Relieving them all would be worth this part of the hop-bytes, and so no more is spent. */
  private static final double WORTH = 0.01;

  /** The result is kept if the busiest link falls this many times as much as hop-bytes rise. */
  private static final double LEAST_RETURN = 10;

  private static final int ROUNDS = 4;
  private static final int MAX_DESTINATIONS = 8;
  private static final int MAX_SUSPECTS = 20_000;
  private static final int MAX_PARTNERS = 256;
  private static final int NO_PARTNER = -1;

  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final LinkCongestion links;
  private final double height;
  private double pricePerStrain;

  private CongestionRefinement(CoarseningLevel ordered, int[] mapping) {
    model = ordered.model();
    placement = new IncrementalPlacement(model, mapping);
    links = new LinkCongestion(placement, ordered);
    height = Math.max(placement.peak(), model.capacities().level());
  }

  /** A mapping with a less busy link, or else the same one. */
  public static int[] of(CoarseningLevel ordered, int[] mapping) {
    CongestionRefinement relief = new CongestionRefinement(ordered, mapping);
    return relief.run() ? relief.placement.mapping() : mapping;
  }

  private boolean run() {
    double busiest = links.busiest();
    double cost = placement.cost();
    if (busiest == 0) {
      return false;
    }
    links.threshold(THRESHOLD * busiest);
    pricePerStrain = WORTH * cost / links.strain();
    int[] suspects =
        IntStream.range(0, model.chares())
            .filter(chare -> !model.problem().outOfTime() && isSuspect(chare))
            .limit(MAX_SUSPECTS)
            .toArray();
    for (int round = 0; round < ROUNDS; round++) {
      Arrays.stream(suspects)
          .filter(chare -> !model.problem().outOfTime() && isSuspect(chare))
          .forEach(this::relieve);
    }
    return 1 - links.busiest() / busiest > LEAST_RETURN * Math.max(0, placement.cost() / cost - 1);
  }

  private boolean isSuspect(int chare) {
    return !model.isPinned(chare) && links.isStrainedBy(chare);
  }

  private void relieve(int chare) {
    CsrGraph sketch = model.traffic().sketch();
    int[] destinations =
        IntStream.range(sketch.starts()[chare], sketch.starts()[chare + 1])
            .map(arc -> placement.processorOf(sketch.neighbours()[arc]))
            .filter(processor -> processor != placement.processorOf(chare))
            .distinct()
            .limit(MAX_DESTINATIONS)
            .toArray();
    for (int to : destinations) {
      if (tryMove(chare, to)) {
        return;
      }
    }
  }

  private boolean tryMove(int chare, int to) {
    int from = placement.processorOf(chare);
    double allowance = pricePerStrain * links.strain();
    double rise = placement.moveCost(chare, to);
    links.move(chare, to);
    boolean gains = rise + pricePerStrain * links.strain() < allowance;
    if (gains && (fits(to, 0) || trySendingBack(to, from, allowance - rise))) {
      return true;
    }
    links.move(chare, from);
    return false;
  }

  private boolean trySendingBack(int full, int to, double allowance) {
    int partner = cheapestPartner(full, to);
    if (partner == NO_PARTNER) {
      return false;
    }
    double rise = placement.moveCost(partner, to);
    links.move(partner, to);
    if (rise + pricePerStrain * links.strain() < allowance) {
      return true;
    }
    links.move(partner, full);
    return false;
  }

  /** The newest resident is the one that has just arrived, and stays. */
  private int cheapestPartner(int full, int to) {
    int cheapest = NO_PARTNER;
    double least = Double.POSITIVE_INFINITY;
    int others = Math.min(MAX_PARTNERS, placement.residents().count(full) - 1);
    for (int rank = 0; rank < others; rank++) {
      int partner = placement.residents().get(full, rank);
      double load = model.loads()[partner];
      double cost = fits(full, -load) && fits(to, load) ? placement.moveCost(partner, to) : least;
      if (cost < least) {
        cheapest = partner;
        least = cost;
      }
    }
    return cheapest;
  }

  private boolean fits(int processor, double more) {
    return placement.excess(processor, height) + more <= ProcessorCapacities.ROUNDING / 2;
  }
}
