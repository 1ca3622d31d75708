package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.graph.CsrGraph;

/**
 * The charge for overloading processors under patterns of load other than the forecast. A mean
 * chare's load above a processor's room costs as much as cutting a mean chare off from all of its
 * neighbours, so the charge shapes a border and does not scatter chares.
 */
final class PatternOverload {
  private final double[][] chareLoads;

  /** For each pattern, how far each processor is above its room; negative if it is below. */
  private final double[][] excesses;

  private final double price;

  PatternOverload(MappingModel model, double[][] chareLoads, int[] processorOf) {
    this.chareLoads = chareLoads;
    ProcessorCapacities capacities = model.capacities();
    excesses = new double[chareLoads.length][model.processors()];
    for (int pattern = 0; pattern < excesses.length; pattern++) {
      for (int processor = 0; processor < model.processors(); processor++) {
        excesses[pattern][processor] = -capacities.room(processor, capacities.ceiling());
      }
      for (int chare = 0; chare < processorOf.length; chare++) {
        excesses[pattern][processorOf[chare]] += chareLoads[pattern][chare];
      }
    }
    CsrGraph starGraph = model.traffic().starGraph();
    float[] weights = starGraph.weights();
    double traffic = 0;
    for (int arc = starGraph.arcs() - 1; arc >= 0; arc--) {
      traffic += weights[arc];
    }
    double hop = model.distances().shortDistance();
    price = (traffic > 0 ? traffic : 1) * hop / model.processors();
  }

  /** How much the charge rises if a chare moves. */
  double rise(int chare, int from, int to) {
    double added = 0;
    for (int pattern = 0; pattern < excesses.length; pattern++) {
      double load = chareLoads[pattern][chare];
      added += Math.max(0, Math.min(load, excesses[pattern][to] + load));
      added -= Math.max(0, Math.min(load, excesses[pattern][from]));
    }
    return price * added;
  }

  void move(int chare, int from, int to) {
    for (int pattern = 0; pattern < excesses.length; pattern++) {
      excesses[pattern][from] -= chareLoads[pattern][chare];
      excesses[pattern][to] += chareLoads[pattern][chare];
    }
  }
}
