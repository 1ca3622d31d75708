package dev.chareot.cli.internal.workbench;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.chareot.balancers.LowerBound;
import dev.chareot.balancers.Problem;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results of several strategies on one problem, named as in the JSON.
 *
 * @param graph the path that the user gave
 * @param phase null if the file has no phases
 * @param current null if there is no current mapping
 * @param lowerBound null if it was not worked out
 */
record BalancerComparison(
    String graph,
    @Nullable Long phase,
    int chares,
    String machine,
    int processors,
    double imbalanceLimit,
    @Nullable MappingScores current,
    List<Result> results,
    @Nullable LowerBound lowerBound) {

  /** A strategy's scores, or the error that left it with none. */
  record Result(
      String balancer, @JsonUnwrapped @Nullable MappingScores scores, @Nullable String error) {}

  static BalancerComparison of(
      Path graph, BalancerWorkbench workbench, List<Result> results, @Nullable LowerBound bound) {
    Problem problem = workbench.problem();
    return new BalancerComparison(
        graph.toString(),
        workbench.workload().phase().stream().boxed().findAny().orElse(null),
        problem.graph().chares(),
        problem.machine().name(),
        problem.machine().processors(),
        problem.imbalanceLimit(),
        workbench.current().orElse(null),
        results,
        bound);
  }
}
