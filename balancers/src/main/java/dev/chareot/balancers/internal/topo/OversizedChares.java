package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chares that are too heavy for any processor. The search counts each as filling the fastest, so it
 * cannot tell which of them needs speed most.
 */
final class OversizedChares {
  private OversizedChares() {}

  /** Deals the processors that they have among them, the fastest to the heaviest. */
  static Mapping seated(CoarseningLevel ordered, Mapping mapping) {
    MappingModel model = ordered.model();
    Problem problem = model.problem();
    double most = model.greatestLoad();
    Comparator<Integer> byLoad = Comparator.comparingDouble(problem.graph()::load);
    List<Integer> giants =
        IntStream.range(0, mapping.size())
            .filter(chare -> model.loads()[ordered.clusterOf()[chare]] >= most)
            .filter(chare -> !problem.graph().isPinned(chare))
            .boxed()
            .sorted(byLoad)
            .toList();
    // The sort is stable, so among equal speeds nothing moves.
    List<Integer> seats =
        giants.stream()
            .map(mapping::processorOf)
            .sorted(Comparator.comparingDouble(problem::speed))
            .toList();
    int[] processors = mapping.toArray();
    for (int rank = 0; rank < giants.size(); rank++) {
      processors[giants.get(rank)] = seats.get(rank);
    }
    Mapping dealt = Mapping.of(processors);
    return dealt.equals(mapping) || !isLower(problem, dealt, mapping) ? mapping : dealt;
  }

  /** A giant may share its processor with others, or with a background load. */
  private static boolean isLower(Problem problem, Mapping dealt, Mapping before) {
    return Score.of(problem, dealt).imbalance() < Score.of(problem, before).imbalance();
  }
}
