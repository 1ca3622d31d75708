package dev.chareot.balancers.internal.topo.links;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.HubVertices;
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

  /** The share of the hop-bytes that may be spent on removing all congestion. */
  private static final double HOP_BYTES_BUDGET = 0.01;

  /** The result is kept if the busiest link falls this many times as much as hop-bytes rise. */
  private static final double LEAST_RETURN = 10;

  private static final int ROUNDS = 4;
  private static final int MAX_DESTINATIONS = 8;
  private static final int MAX_CANDIDATES = 20_000;
  private static final int MAX_PARTNERS = 256;
  private static final int NO_PARTNER = -1;

  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final LinkCongestion links;
  private final double time;
  private double pricePerCongestion;

  private CongestionRefinement(CoarseningLevel renumbering, int[] mapping) {
    model = renumbering.model();
    placement = new IncrementalPlacement(model, mapping);
    links = new LinkCongestion(placement, renumbering);
    time = Math.max(placement.peak(), model.capacities().target());
  }

  /** A mapping with a less busy link, or else the same one. */
  public static int[] of(CoarseningLevel renumbering, int[] mapping) {
    CongestionRefinement refinement = new CongestionRefinement(renumbering, mapping);
    return refinement.run() ? refinement.placement.mapping() : mapping;
  }

  private boolean run() {
    double busiest = links.busiest();
    double cost = placement.cost();
    if (busiest == 0) {
      return false;
    }
    links.threshold(THRESHOLD * busiest);
    pricePerCongestion = HOP_BYTES_BUDGET * cost / links.congestion();
    int[] candidates =
        IntStream.range(0, model.chares())
            .filter(chare -> !model.problem().outOfTime() && isCandidate(chare))
            .limit(MAX_CANDIDATES)
            .toArray();
    for (int round = 0; round < ROUNDS; round++) {
      Arrays.stream(candidates)
          .filter(chare -> !model.problem().outOfTime() && isCandidate(chare))
          .forEach(this::relieve);
    }
    return 1 - links.busiest() / busiest > LEAST_RETURN * Math.max(0, placement.cost() / cost - 1);
  }

  /** Trying to move a great hub would reroute more messages than trying all other candidates. */
  private boolean isCandidate(int chare) {
    return !model.isPinned(chare)
        && model.traffic().starGraph().degree(chare) <= MAX_CANDIDATES
        && links.isCongestedBy(chare);
  }

  private void relieve(int chare) {
    CsrGraph starGraph = model.traffic().starGraph();
    int[] destinations =
        IntStream.range(starGraph.starts()[chare], starGraph.starts()[chare + 1])
            .map(arc -> placement.processorOf(starGraph.neighbours()[arc]))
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
    double allowance = pricePerCongestion * links.congestion();
    double rise = placement.moveCost(chare, to);
    links.move(chare, to);
    boolean gains = rise + pricePerCongestion * links.congestion() < allowance;
    if (gains && (fits(to, 0) || trySendingBack(chare, to, from, allowance - rise))) {
      return true;
    }
    links.move(chare, from);
    return false;
  }

  private boolean trySendingBack(int chare, int full, int to, double allowance) {
    int partner = cheapestPartner(chare, full, to);
    if (partner == NO_PARTNER) {
      return false;
    }
    double rise = placement.moveCost(partner, to);
    links.move(partner, to);
    if (rise + pricePerCongestion * links.congestion() < allowance) {
      return true;
    }
    links.move(partner, full);
    return false;
  }

  /**
   * The chare that is cheapest to send back. The newest on the processor is left out, since it has
   * just been moved there.
   */
  private int cheapestPartner(int chare, int full, int to) {
    int cheapest = NO_PARTNER;
    double least = Double.POSITIVE_INFINITY;
    int others = Math.min(MAX_PARTNERS, placement.residents().count(full) - 1);
    for (int rank = 0; rank < others; rank++) {
      int partner = placement.residents().get(full, rank);
      double load = model.loads()[partner];
      boolean eligible =
          fits(full, -load)
              && fits(to, load)
              && !HubVertices.isHubBeside(model.traffic().starGraph(), partner, chare);
      double cost = eligible ? placement.moveCost(partner, to) : least;
      if (cost < least) {
        cheapest = partner;
        least = cost;
      }
    }
    return cheapest;
  }

  private boolean fits(int processor, double more) {
    return placement.excess(processor, time) + more <= ProcessorCapacities.ROUNDING / 2;
  }
}
