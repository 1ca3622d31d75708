package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.graph.MulticastNets;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.Arrays;

/**
 * A mapping with at most one chare on each processor, which prices any swap in constant time. Each
 * idle processor holds a dummy chare, so a move to it is a swap too. Not thread-safe.
 */
final class QuadraticAssignment {
  private final int size;
  private final double[][] flows;
  private final double[][] distances;

  /** Whether a chare may be on a processor, given its pin and its load. */
  private final boolean[][] allowed;

  private final int[] processorOf;

  /** What a chare's traffic would cost on each processor, if all others stayed. */
  private final double[][] costsAt;

  private final double[] shift;
  private final int[] best;
  private double aboveBest;

  /** Starts from a mapping in which no two chares share a processor, and never raises its peak. */
  QuadraticAssignment(MappingModel model, int[] mapping) {
    size = model.processors();
    flows = flows(model);
    distances = new double[size][size];
    allowed = new boolean[size][size];
    processorOf = withDummies(mapping, size);
    double time =
        Math.max(model.capacities().target(), new IncrementalPlacement(model, mapping).peak());
    for (int row = 0; row < size; row++) {
      for (int processor = 0; processor < size; processor++) {
        distances[row][processor] = model.distances().between(row, processor);
        allowed[row][processor] = row >= mapping.length || fits(model, row, processor, time);
      }
    }
    costsAt = new double[size][size];
    for (int chare = 0; chare < size; chare++) {
      for (int other = 0; other < size; other++) {
        addMultiple(costsAt[chare], flows[chare][other], distances[processorOf[other]]);
      }
    }
    shift = new double[size];
    best = processorOf.clone();
  }

  /** The number of processors, and of chares with the dummies. */
  int size() {
    return size;
  }

  int processorOf(int chare) {
    return processorOf[chare];
  }

  /** The cheapest mapping so far, with the dummies last. */
  int[] best() {
    return best.clone();
  }

  /** How much more the mapping costs now than the cheapest so far. */
  double aboveBest() {
    return aboveBest;
  }

  boolean maySwap(int a, int b) {
    return allowed[a][processorOf[b]] && allowed[b][processorOf[a]];
  }

  /** How much the cost would rise if two chares changed places. */
  double rise(int a, int b) {
    int p = processorOf[a];
    int q = processorOf[b];
    double apart = costsAt[a][q] - costsAt[a][p] + costsAt[b][p] - costsAt[b][q];
    return apart + 2 * flows[a][b] * distances[p][q];
  }

  void swap(int a, int b) {
    aboveBest += rise(a, b);
    int p = processorOf[a];
    int q = processorOf[b];
    processorOf[a] = q;
    processorOf[b] = p;
    System.arraycopy(distances[q], 0, shift, 0, size);
    addMultiple(shift, -1, distances[p]);
    for (int chare = 0; chare < size; chare++) {
      addMultiple(costsAt[chare], flows[a][chare] - flows[b][chare], shift);
    }
    if (aboveBest < 0) {
      aboveBest = 0;
      System.arraycopy(processorOf, 0, best, 0, size);
    }
  }

  private static void addMultiple(double[] sum, double factor, double[] values) {
    if (factor != 0) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += factor * values[i];
      }
    }
  }

  /** No two members of a multicast share a copy here, so each is a plain edge. */
  private static double[][] flows(MappingModel model) {
    double[][] flows = new double[model.processors()][model.processors()];
    CsrGraph pairs = model.traffic().pairs();
    for (int chare = 0; chare < pairs.size(); chare++) {
      for (int arc = pairs.starts()[chare]; arc < pairs.starts()[chare + 1]; arc++) {
        flows[chare][pairs.neighbours()[arc]] += pairs.weights()[arc];
      }
    }
    MulticastNets nets = model.traffic().nets();
    for (int net = 0; net < nets.size(); net++) {
      for (int member : nets.members()[net]) {
        flows[nets.roots()[net]][member] += nets.bytes()[net];
        flows[member][nets.roots()[net]] += nets.bytes()[net];
      }
    }
    return flows;
  }

  private static boolean fits(MappingModel model, int chare, int processor, double time) {
    return model.isPinned(chare)
        ? processor == model.attributes().homes()[chare]
        : model.loads()[chare]
            <= model.capacities().room(processor, time) + ProcessorCapacities.ROUNDING;
  }

  private static int[] withDummies(int[] mapping, int processors) {
    boolean[] taken = new boolean[processors];
    for (int processor : mapping) {
      taken[processor] = true;
    }
    int[] all = Arrays.copyOf(mapping, processors);
    int dummy = mapping.length;
    for (int processor = 0; processor < processors; processor++) {
      if (!taken[processor]) {
        all[dummy++] = processor;
      }
    }
    return all;
  }
}
