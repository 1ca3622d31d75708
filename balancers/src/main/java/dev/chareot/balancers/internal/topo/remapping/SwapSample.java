package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.HubVertices;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;

/**
 * Tells a scattered mapping from a searched one by trying a few swaps, each of which takes a chare
 * to a neighbour's processor. Most of them save traffic in a random mapping, and next to none after
 * a search, whatever the graph.
 */
public final class SwapSample {
  private static final int SAMPLES = 96;
  private static final double SCATTERED_SHARE = 0.2;

  /** Smaller savings are rounding. */
  private static final double LEAST_SAVING = 1e-6;

  /** A partner with another load would trade balance for traffic, which a search may not. */
  private static final double MOST_LOAD_RATIO = 2;

  private static final int HASH_MULTIPLIER = 0x9E3779B9;

  private SwapSample() {}

  /** Whether so many of the swaps save traffic that the mapping cannot have been searched. */
  public static boolean isScattered(IncrementalPlacement placement) {
    MappingModel model = placement.model();
    CsrGraph starGraph = model.traffic().starGraph();
    CharesByProcessor residents = placement.residents();
    double[] loads = model.loads();
    int tried = 0;
    int saving = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      int chare = pick(sample, loads.length);
      if (starGraph.degree(chare) == 0 || model.isPinned(chare)) {
        continue;
      }
      int to = placement.processorOf(neighbour(starGraph, chare, sample));
      if (to == placement.processorOf(chare) || residents.count(to) == 0) {
        tried++;
        continue;
      }
      int partner = residents.get(to, pick(sample * sample, residents.count(to)));
      if (Math.max(loads[chare], loads[partner])
              <= MOST_LOAD_RATIO * Math.min(loads[chare], loads[partner])
          && !HubVertices.isHubBeside(starGraph, partner, chare)) {
        tried++;
        double rise = placement.moveCost(chare, to) + placement.returnCost(chare, partner);
        saving += rise < -LEAST_SAVING ? 1 : 0;
      }
    }
    return saving > SCATTERED_SHARE * Math.max(tried, SAMPLES / 4);
  }

  /** A number below a bound. Successive samples spread evenly, by the golden ratio. */
  static int pick(int sample, int bound) {
    return (int) ((Integer.toUnsignedLong(sample * HASH_MULTIPLIER) * bound) >>> Integer.SIZE);
  }

  /** One of the neighbours of a chare that has some. */
  static int neighbour(CsrGraph graph, int chare, int sample) {
    return graph.neighbours()[graph.starts()[chare] + sample % graph.degree(chare)];
  }
}
