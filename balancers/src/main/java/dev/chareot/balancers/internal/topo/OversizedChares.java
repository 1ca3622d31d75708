package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Places the chares that are too heavy for any processor. The search counts each as exactly filling
 * the fastest processor, so it cannot tell which of them needs speed most.
 */
final class OversizedChares {
  private OversizedChares() {}

  /**
   * Permutes these chares among their processors so that the heaviest gets the fastest, if that
   * lowers the imbalance.
   */
  static Mapping assignBySpeed(MappingModel model, Mapping mapping) {
    double most = model.greatestLoad();
    int oversized = 0;
    for (double load : model.loads()) {
      oversized += load >= most ? 1 : 0;
    }
    return oversized > 1 && hasUnequalSpeeds(model) ? permute(model, mapping) : mapping;
  }

  private static boolean hasUnequalSpeeds(MappingModel model) {
    double[] speeds = model.capacities().speeds();
    for (double speed : speeds) {
      if (speed != speeds[0]) {
        return true;
      }
    }
    return false;
  }

  private static Mapping permute(MappingModel model, Mapping mapping) {
    Problem problem = model.problem();
    double most = model.greatestLoad();
    Comparator<Integer> byLoad = Comparator.comparingDouble(problem.graph()::load);
    List<Integer> oversized =
        IntStream.range(0, mapping.size())
            .filter(chare -> model.loads()[chare] >= most)
            .filter(chare -> !problem.graph().isPinned(chare))
            .boxed()
            .sorted(byLoad)
            .toList();
    // The sort is stable, so among equal speeds nothing moves.
    List<Integer> slots =
        oversized.stream()
            .map(mapping::processorOf)
            .sorted(Comparator.comparingDouble(problem::speed))
            .toList();
    int[] processors = mapping.toArray();
    for (int rank = 0; rank < oversized.size(); rank++) {
      processors[oversized.get(rank)] = slots.get(rank);
    }
    Mapping reassigned = Mapping.of(processors);
    return reassigned.equals(mapping) || !isLower(problem, reassigned, mapping)
        ? mapping
        : reassigned;
  }

  /**
   * Compares the true imbalance, since an oversized chare may share its processor with other chares
   * or a background load.
   */
  private static boolean isLower(Problem problem, Mapping reassigned, Mapping before) {
    return Score.of(problem, reassigned).imbalance() < Score.of(problem, before).imbalance();
  }
}
