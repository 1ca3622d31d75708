package dev.chareot.runtime.internal.multilevel;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Moves what is still above a processor's ceiling to processors that have room, however far away.
 * Annealing moves load only along edges, which chares that talk to nobody, or only to a hub, lack.
 *
 * <p>Every JVM deals the room out in the processors' order, and so alike. Each then moves the
 * vertices of its own processors.
 */
final class OverloadSpill {
  private final GraphShare graph;
  private final int[] mapping;
  private final RefinementRules rules;

  private OverloadSpill(GraphShare graph, int[] mapping, RefinementRules rules) {
    this.graph = graph;
    this.mapping = mapping;
    this.rules = rules;
  }

  /** The processor of each own vertex, given those of the own vertices and the ghosts. */
  static int[] of(
      GraphShare graph,
      int[] mapping,
      double[] loads,
      LoadTargets targets,
      RefinementRules rules,
      int self) {
    OverloadSpill spill = new OverloadSpill(graph, mapping.clone(), rules);
    Map<Integer, List<Integer>> residents =
        IntStream.range(0, graph.size())
            .filter(vertex -> loads[mapping[vertex]] > targets.ceilings[mapping[vertex]])
            .filter(vertex -> !graph.vertex(vertex).pinned() && graph.vertex(vertex).load() > 0)
            .boxed()
            .collect(Collectors.groupingBy(vertex -> mapping[vertex]));
    double[] rooms = new double[loads.length];
    Arrays.setAll(
        rooms,
        processor -> targets.isUsed(processor) ? targets.aims[processor] - loads[processor] : 0);
    int taker = 0;
    for (int giver = 0; giver < loads.length; giver++) {
      double surplus = loads[giver] > targets.ceilings[giver] ? -rooms[giver] : 0;
      double unmoved = 0;
      while (surplus > 0 && taker < loads.length) {
        double granted = Math.min(surplus, Math.max(0, rooms[taker]));
        if (granted > 0 && rules.jvmOfProcessor()[giver] == self) {
          double most =
              granted
                  / Math.max(granted, targets.aims[taker] - loads[taker])
                  * (targets.ceilings[taker] - loads[taker]);
          unmoved += granted;
          unmoved -=
              spill.move(residents.getOrDefault(giver, List.of()), giver, taker, unmoved, most);
        }
        surplus -= granted;
        rooms[taker] -= granted;
        taker += rooms[taker] > 0 ? 0 : 1;
      }
    }
    return Arrays.copyOf(spill.mapping, graph.size());
  }

  /**
   * Moves the cheapest vertices until a load is reached, but never more than a most. Returns their
   * load.
   */
  private double move(List<Integer> residents, int giver, int taker, double wanted, double most) {
    Map<Integer, Double> prices = new HashMap<>();
    residents.forEach(
        vertex -> prices.put(vertex, rise(vertex, giver, taker) / graph.vertex(vertex).load()));
    double moved = 0;
    for (int vertex : residents.stream().sorted(Comparator.comparing(prices::get)).toList()) {
      double load = graph.vertex(vertex).load();
      if (mapping[vertex] == giver && moved < wanted && moved + load <= most) {
        mapping[vertex] = taker;
        moved += load;
      }
    }
    return moved;
  }

  private double rise(int vertex, int from, int to) {
    return graph.trafficCost(vertex, to, mapping, rules.distance())
        - graph.trafficCost(vertex, from, mapping, rules.distance());
  }
}
